{% macro kettle_inputs(load, selected_tags) %}
    {% set found = {} %}
    {% set jobs = load.tags | select('in', selected_tags) | list %}
    {% set ids = load.depends_on.nodes | list %}
    {% for guard in load.config.meta.guards %}
        {% do ids.append(kettle_node(guard, 'test').unique_id) %}
    {% endfor %}
    {% do kettle_inputs__add(ids, load, jobs, found) %}
    {{ return(found) }}
{% endmacro %}

{% macro kettle_inputs__add(ids, load, jobs, found) %}
    {% for id in ids if id in graph.nodes and graph.nodes[id].config.materialized != 'kettle_facts' %}
        {% set node = graph.nodes[id] %}
        {% set tags = modules.re.findall('\\bpentaho_\\w+', node.tags | join(' ')) %}
        {% set is_generated = tags and node.name.startswith(('pentaho__', 'gold__')) %}
        {#- A job that is run alone does without the rest of the job that calls it. #}
        {% set is_callers = jobs | reject('in', tags) | list and modules.re.search('\\w__', load.tags | select('in', tags) | join(' ')) %}
        {% if is_generated and not is_callers and node.name not in found and node.name not in load.config.meta.other_jobs %}
            {% if not kettle_inputs__is_load(node) %}
                {% do kettle_inputs__add(node.depends_on.nodes, load, jobs, found) %}
            {% endif %}
            {% if node.config.materialized != 'ephemeral' %}
                {% do found.update({node.name: node}) %}
            {% endif %}
        {% endif %}
    {% endfor %}
{% endmacro %}

{% macro kettle_inputs__is_load(node) %}
    {{ return(node.config.materialized == 'kettle_load' or node.name.startswith('gold__')) }}
{% endmacro %}
