{% macro kettle_json_number(number, style) -%}
    {%- set failure = kettle_fail("'The spelling of a JSON number is not known: ' || " ~ number) -%}
    {%- set is_whole = kettle_regex_find(number, "'\\A-?[0-9]+\\z'") -%}
    {%- set is_plain = kettle_regex_find(number, "'\\A-?(?:[1-9][0-9]*|0)(?:\\.[0-9]+)?\\z'") -%}
    {%- set is_tiny = kettle_regex_find(number, "'\\A-?0\\.0{5}'") -%}
    {%- if style == 'javascript' -%}
        {{ kettle_js_text('cast(' ~ number ~ ' as double)') }}
    {%- elif style == 'mariadb' -%}
        {{ number }}
    {%- elif style == 'kettle' -%}
        case when {{ number }} = '-0' then '0' when {{ is_whole }} then {{ number }}
        when length({{ number }}) <= 18 then {{ kettle_double_text('cast(' ~ number ~ ' as double)') }}
        when {{ is_plain }} and not {{ is_tiny }} then {{ number }} else {{ failure }} end
    {%- elif style == 'oracle' -%}
        case when {{ kettle_regex_find(number, "'\\A(?:0|-?[1-9][0-9]*(?:\\.[0-9]*[1-9])?)\\z'") }} then {{ number }} else {{ failure }} end
    {%- elif style == 'jsonb' -%}
        case when not {{ is_plain }} then {{ failure }} when cast({{ number }} as double) = 0 then ltrim({{ number }}, '-') else {{ number }} end
    {%- else -%}
        {%- set shortest = 'regexp_extract(' ~ number ~ ", '\\A.*\\.[0-9](?:[0-9]*[1-9])?')" -%}
        case when {{ is_whole }} and length({{ number }}) <= 19 and {{ number }} <> '-0' then {{ number }}
        when {{ is_plain }} and not {{ is_whole }} and not {{ is_tiny }} and length({{ shortest }}) <= 16
        {{ '' if style == 'mysql' else 'and ' ~ shortest ~ ' = ' ~ number }} then {{ shortest }} else {{ failure }} end
    {%- endif -%}
{%- endmacro %}
