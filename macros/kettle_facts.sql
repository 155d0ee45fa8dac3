{% materialization kettle_facts, default %}
    {% do kettle_facts__check(model) %}
    {% call noop_statement('main', 'OK') %}{{ sql }}{% endcall %}
    {{ return({'relations': []}) }}
{% endmaterialization %}

{% macro kettle_facts() %}
    {% for id in model.depends_on.nodes if execute and id in graph.nodes and id not in selected_resources %}
        {% do kettle_facts__check(graph.nodes[id], leaves_selected=false) if graph.nodes[id].config.materialized == 'kettle_facts' %}
    {% endfor %}
    {{ return('') }}
{% endmacro %}

{#- dbt runs a selected test after its gate, and before all that waits for the gate. #}
{% macro kettle_facts__check(gate, leaves_selected=true) %}
    {% for name in gate.config.meta.guards %}
        {% set test = kettle_node(name, 'test') %}
        {% set is_left = leaves_selected and test.unique_id in selected_resources and test.config.fail_calc == 'count(*)' %}
        {% if not is_left and run_query('select count(*) from (\n' ~ kettle_compile(test) ~ '\n) as failures')[0][0] %}
            {% set message = modules.re.findall('/\\* (.*) \\*/', test.config.error_if) | join %}
            {% do exceptions.raise_database_error('Nothing was loaded, since the test ' ~ name ~ ' fails. ' ~ message) %}
        {% endif %}
    {% endfor %}
{% endmacro %}
