{% macro kettle_json_steps(values, steps, missing_as_null=false) -%}
    {%- set found = namespace(values=values) -%}
    {%- for step in steps -%}
        {%- set found.values = kettle_json_steps__step(found.values, step, missing_as_null and loop.last) -%}
    {%- endfor -%}
    {{- kettle_list_filter('_hit', found.values, '_hit is not null') -}}
{%- endmacro %}

{% macro kettle_json_steps__step(values, step, missing_as_null) -%}
    {%- if step == '..' -%}
        {{- kettle_json_steps__objects(values) -}}
    {%- elif step == '*' -%}
        flatten({{ kettle_list_map('_node', values, kettle_json_children('_node')) }})
    {%- elif step[0] == '.' -%}
        {%- set member = kettle_json_member('_node', kettle_quote(step[1:])) -%}
        {{- kettle_list_map('_node', values, 'coalesce(' ~ member ~ ", case when starts_with(_node, '{') then 'null' end)" if missing_as_null else member) -}}
    {%- elif step[0] == '?' -%}
        {%- set candidates = "case when starts_with(_node, '{') then array[_node] else " ~ kettle_json_children('_node') ~ ' end' -%}
        {%- set tests = [] -%}
        {%- for test in step[1:].split(' && ') -%}
            {%- do tests.append(kettle_json_steps__test(*test.split(' ', 2))) -%}
        {%- endfor -%}
        {{- kettle_list_filter('_node', 'flatten(' ~ kettle_list_map('_node', values, candidates) ~ ')', tests | join(' and ')) -}}
    {%- elif ':' in step -%}
        {%- set start, end = step[1:-1].split(':') -%}
        {%- set size = kettle_js_count('_all') -%}
        {%- set after = '_at > ' ~ (size if start.startswith('-') else '') ~ (start or 0) -%}
        {%- set before = ' and _at <= ' ~ (size if end.startswith('-') else '') ~ end if end else '' -%}
        {%- set slice = kettle_list_map('_at', kettle_list_filter('_at', kettle_count_to(size), after ~ before), kettle_list_item('_all', '_at')) -%}
        {%- set elements = kettle_json_children("case when starts_with(_node, '[') then _node end") -%}
        flatten({{ kettle_list_map('_node', values, kettle_let('_all', elements, slice)) }})
    {%- else -%}
        {%- set elements = [] -%}
        {%- for position in step[1:-1].split(',') -%}
            {%- do elements.append(kettle_json_element('_node', position)) -%}
        {%- endfor -%}
        flatten({{ kettle_list_map('_node', values, 'array[' ~ elements | join(', ') ~ ']') }})
    {%- endif -%}
{%- endmacro %}

{#- Each turn opens one level. An object that has been opened stays in its place, behind a mark. -#}
{% macro kettle_json_steps__objects(values) -%}
    {%- set children = kettle_list_filter('_child', kettle_json_children('_open'), "substr(_child, 1, 1) in ('[', '{')") -%}
    {%- set opened = "case when starts_with(_open, '!') then array[_open] else array['!' || _open] || " ~ children ~ ' end' -%}
    {%- set all = kettle_iterate('_level', values, 20, 'flatten(' ~ kettle_list_map('_open', '_level', opened) ~ ')') -%}
    {{- kettle_list_map('_open', kettle_list_filter('_open', all, "starts_with(_open, '!{')"), 'substr(_open, 2)') -}}
{%- endmacro %}

{% macro kettle_json_steps__test(path, operator=none, constant=none) -%}
    {%- set tested = namespace(value='_node') -%}
    {%- for key in path.split('.') -%}
        {%- set tested.value = kettle_json_member(tested.value, kettle_quote(key)) -%}
    {%- endfor -%}
    {%- set comparison = '=' if operator in ('==', '!=') else operator -%}
    {%- set test -%}
        {%- if operator is none -%}
            _tested is not null
        {%- elif constant in ('true', 'false') -%}
            _tested = '{{ constant }}'
        {%- elif constant[0] == '"' -%}
            {{ kettle_json_string('_tested') }} = {{ kettle_quote(constant[1:-1]) }}
        {%- else -%}
            case when starts_with(_tested, '"') then {{ kettle_fail("'A JSON path compares a string with a number'", 'boolean') }}
            else try_cast(_tested as double) {{ comparison }} {{ constant }} end
        {%- endif -%}
    {%- endset -%}
    {{- 'not ' if operator == '!=' else '' }}coalesce({{ kettle_let('_tested', tested.value, test) }}, false)
{%- endmacro %}
