{% macro kettle_xml_select(node, path) -%}
    {#- Each step, with its predicates, starts from one node, since a position counts among siblings. -#}
    {%- set steps = [] -%}
    {%- for part in path -%}
        {%- if not part.startswith('[') -%}
            {%- do steps.append(kettle_xml_step('_node' if steps else node, part)) -%}
        {%- elif part == '[last()]' or part[1:-1].isdigit() -%}
            {%- set one = kettle_list_item(steps.pop(), -1 if part == '[last()]' else part[1:-1]) -%}
            {%- do steps.append(kettle_list_filter('_one', 'array[' ~ one ~ ']', '_one is not null')) -%}
        {%- else -%}
            {%- set words = part[1:-1].split(' ', 2) -%}
            {%- set found = kettle_xml_select('_tested', [] if words[0] == '.' else words[0].split('/')) -%}
            {%- if words[1:2] == ['number'] -%}
                {%- set digits = kettle_regex_group(kettle_xml_text('_compared'), "'^\\s*([-+]?(?:[0-9]+\\.?[0-9]*|\\.[0-9]+)(?:[eE][-+]?[0-9]+)?)\\s*\\z'", 1) -%}
                {%- set found = kettle_list_filter('_compared', found, 'try_cast(' ~ digits ~ ' as double) ' ~ words[2]) -%}
            {%- elif words | length > 1 -%}
                {%- set found = kettle_list_filter('_compared', found, kettle_xml_text('_compared') ~ ' ' ~ words[1] ~ ' ' ~ kettle_quote(words[2])) -%}
            {%- endif -%}
            {%- do steps.append(kettle_list_filter('_tested', steps.pop(), kettle_list_item(found, 1) ~ ' is not null')) -%}
        {%- endif -%}
    {%- endfor -%}
    {%- set nodes = namespace(sql=steps[0] if steps else 'array[' ~ node ~ ']') -%}
    {%- for step in steps[1:] -%}
        {%- set nodes.sql = 'flatten(' ~ kettle_list_map('_node', nodes.sql, step) ~ ')' -%}
    {%- endfor -%}
    {{- nodes.sql -}}
{%- endmacro %}
