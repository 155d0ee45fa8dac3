{% macro kettle_check_run() %}
    {% set jobs = kettle_check_run__jobs() %}
    {% if jobs.is_all and not model.tags | select('in', jobs.tags) | list %}
        {{ return('it belongs to another job than ' ~ jobs.tags | join(' and ')) }}
    {% endif %}
    {% do kettle_check_run__rivals(jobs) %}
    {% do kettle_facts() %}
    {% set inputs = kettle_inputs(model, jobs.tags) %}
    {#- dbt retry selects nothing: it runs what failed or was skipped. #}
    {% if not selected_resources and jobs.is_partial and model.config.meta.then and not kettle_check_run__has_whole_job(jobs) %}
        {% do kettle_refuse('the command that is retried may leave out ' ~ model.config.meta.then | join(', ') ~ ', without which its job would stop halfway') %}
    {% endif %}
    {% set is_rebuilt = kettle_check_run__selection(inputs, jobs) if selected_resources %}
    {% if not selected_resources and not kettle_resume(inputs, jobs.tags) %}
        {{ return('nothing that it follows has run since it last did') }}
    {% endif %}
    {% for test in inputs.values() | selectattr('resource_type', 'eq', 'test') %}
        {% set has_passed = test.unique_id in selected_resources and test.config.error_if == '!= 0' and test.config.fail_calc == 'count(*)' %}
        {% if is_rebuilt or not has_passed %}
            {% do kettle_check_run__guard(test) %}
        {% endif %}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}

{#- Whether the command is sure to hold all of this load's job. Of what it excludes, only the plain name of a node can be judged. #}
{% macro kettle_check_run__has_whole_job(jobs) %}
    {% set args = invocation_args_dict %}
    {% set tags = model.tags | select('in', jobs.tags) | list if args.select else model.tags %}
    {% if args.selector or not tags %}
        {{ return(false) }}
    {% endif %}
    {% set excluded, found = kettle_check_run__selectors(args.exclude), [] %}
    {% for node in graph.nodes.values() if node.fqn | select('in', excluded) | list %}
        {% if node.tags | select('in', tags) | list %}
            {{ return(false) }}
        {% endif %}
        {% do found.append(node.name) %}
    {% endfor %}
    {{ return(not excluded | reject('in', found) | list) }}
{% endmacro %}

{% macro kettle_check_run__rivals(jobs) %}
    {% for name in model.config.meta.rivals %}
        {% set rival = kettle_node(name) %}
        {% set stands_by = jobs.is_all and not rival.tags | select('in', jobs.tags) | list %}
        {% if not stands_by and (rival.unique_id in selected_resources or not selected_resources) %}
            {% do exceptions.raise_compiler_error(
                model.name ~ ' was not loaded: its job and that of ' ~ name ~ ' use one table, and nothing says which runs first. '
                ~ 'Run each job by its tag, as scheduler.md shows, or list them in order under the entry of their package in pentaho_sources.yml.'
            ) %}
        {% endif %}
    {% endfor %}
{% endmacro %}

{#- A load whose own silver models were not selected builds them itself, and then returns true. #}
{% macro kettle_check_run__selection(inputs, jobs) %}
    {% set args = invocation_args_dict %}
    {% set missing = kettle_check_run__unselected(inputs.values()) %}
    {% set own = kettle_rebuild__own(inputs) if missing and not args.exclude and not args.defer else [] %}
    {% set lacking = missing | reject('in', own | map(attribute='name') | list) | list %}
    {% if lacking %}
        {% do kettle_refuse('this command leaves out ' ~ lacking | join(', ') ~ ', which must run before it') %}
    {% endif %}
    {% if jobs.is_partial %}
        {% do kettle_check_run__later(jobs) %}
    {% endif %}
    {% do kettle_rebuild(own) %}
    {{ return(missing | length > 0) }}
{% endmacro %}

{% macro kettle_check_run__unselected(nodes) %}
    {{ return(nodes | rejectattr('unique_id', 'in', selected_resources) | rejectattr('resource_type', 'eq', 'test') | map(attribute='name') | list) }}
{% endmacro %}

{#- The loads that finish this one's work must be able to run too. #}
{% macro kettle_check_run__later(jobs) %}
    {% set loads, needed = [], {} %}
    {% for name in model.config.meta.then %}
        {% set node = kettle_node(name) %}
        {% if not model.tags | select('in', jobs.tags) | reject('in', node.tags) | list %}
            {% do loads.append(node) %}
            {% do needed.update({name: node}) %}
        {% endif %}
    {% endfor %}
    {% for load in loads %}
        {% for node in kettle_inputs(load, jobs.tags).values() if node.name not in needed %}
            {% do needed.update({node.name: node}) %}
            {% do loads.append(node) if kettle_inputs__is_load(node) %}
        {% endfor %}
    {% endfor %}
    {% set missing = kettle_check_run__unselected(needed.values()) %}
    {% if missing %}
        {% do kettle_refuse('this command leaves out ' ~ missing | join(', ') ~ ', without which its job would stop halfway') %}
    {% endif %}
{% endmacro %}

{#- The tags of jobs and packages that --select names, whether it names nothing else, and whether it may hold part of a job. #}
{% macro kettle_check_run__jobs() %}
    {% set selectors = kettle_check_run__selectors(invocation_args_dict.select) %}
    {% set tags = [] %}
    {% for selector in selectors %}
        {% do tags.extend(modules.re.findall('^[@+\\d]*tag:(pentaho_\\w+)(?:\\+\\d*)?$', selector)) %}
    {% endfor %}
    {% set is_all = tags and tags | length == selectors | length %}
    {% set is_partial = invocation_args_dict.exclude or invocation_args_dict.selector or selectors and not is_all %}
    {{ return({'tags': tags, 'is_all': is_all, 'is_partial': is_partial}) }}
{% endmacro %}

{% macro kettle_check_run__selectors(given) %}
    {{ return((given if given is string else (given or []) | join(' ')).split()) }}
{% endmacro %}

{% macro kettle_check_run__guard(test) %}
    {% set rows = run_query('select count(*) from (\n' ~ kettle_compile(test) ~ '\n) as failures')[0][0] %}
    {% if rows %}
        {% set reason = modules.re.findall('-- Kettle stops on these rows: (.*)', test.raw_code) | first %}
        {% do exceptions.raise_database_error(
            model.name ~ ' was not loaded, since Kettle stops before it: ' ~ reason ~ '. The test ' ~ test.name ~ ' has ' ~ rows ~ ' rows.'
        ) %}
    {% endif %}
{% endmacro %}
