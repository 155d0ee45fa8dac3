{#- Each string becomes the character 1 and any other value 0, from the inside out. -#}
{% macro kettle_json_fault(text) -%}
    {%- set code = '[dD][89abAB]HH\\\\u[dD][c-fC-F]HH|[dD][0-7]HH|[1-9a-cefA-CEF]HHH|0NHH|00NH|000N'.replace('H', '[0-9a-fA-F]').replace('N', '[1-9a-fA-F]') -%}
    {%- set string = '"[^"\\\\\\x00-\\x1F]*(?:\\\\(?:["\\\\/bfnrt]|u(?:' ~ code ~ '))[^"\\\\\\x00-\\x1F]*)*"' -%}
    {%- set scalar = '-?(?:0|[1-9][0-9]*)(?:\\.[0-9]+)?(?:[eE][-+]?[0-9]+)?|true|false|null' -%}
    {%- set value, key = '[0\\x01]', '\\x01:' -%}
    {%- set container = '\\[(?:V(?:,V)*)?\\]|\\{(?:KV(?:,KV)*)?\\}'.replace('V', value).replace('K', key) -%}
    {%- set start = '\\A(?:\\[(?:V,)*|\\{(?:KV,)*K)*(?:\\[(?:V,)*V?|\\{(?:KV,)*(?:\\x01|KV?)?)(?:"[^"\\x01]*|[-+.a-zE]*)\\z'.replace('V', value).replace('K', key) -%}
    {%- set strings = kettle_regex_replace('replace(' ~ text ~ ', chr(1), chr(2))', kettle_quote(string), 'chr(1)') -%}
    {%- set tokens = kettle_regex_replace(kettle_regex_replace(strings, kettle_quote(scalar), "'0'"), "'[ \\t\\n\\r]+'", "''") -%}
    {%- set outline = kettle_iterate('_outline', 'cast(' ~ tokens ~ ' as varchar)', 20, kettle_regex_replace('_outline', kettle_quote(container), "'0'")) -%}
    {%- set verdict -%}
        case when _left is null or _left in ('0', chr(1)) then null
        when {{ kettle_regex_find('_left', kettle_quote(container)) }} then 'unreadable'
        when {{ kettle_regex_find('_left', kettle_quote(start)) }} then 'cut short'
        when strpos(_left, '\u') > 0 then 'unreadable'
        when {{ kettle_regex_find('_left', "'\\A[-+.eE:,0\\x01\\[\\]{}]*\\z'") }} and {{ kettle_regex_find('_left', "',[\\]}]|00|[-+.eE]'") }} then 'loosely spelled'
        else 'malformed' end
    {%- endset -%}
    {{- kettle_let('_left', outline, verdict) -}}
{%- endmacro %}
