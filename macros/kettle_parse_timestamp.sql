{% macro kettle_parse_timestamp(text, mask='yyyy/MM/dd HH:mm:ss.nnnnnnnnn', lenient=false, or_null=false, time_zone='UTC', months=none, days=none) -%}
    {%- set jdbc = '\\A\\s*([0-9]{4}-(?:0?[1-9]|1[0-2])-(?:0?[1-9]|[12][0-9]|3[01]) [0-9]+:[0-9]+:[0-9]+)(?:\\.([0-9]{1,9}))?\\s*\\z' -%}
    {%- set timestamp -%}
        case when _jdbc is null then {{ kettle_parse_date('_written', mask, lenient, or_null, time_zone, months, days) }}
        else {{ kettle_parse_date("_jdbc[1] || '.' || _jdbc[2] || '0'", 'yyyy-MM-dd HH:mm:ss.nnnnnnnnn', lenient=true, or_null=or_null, time_zone=time_zone) }} end
    {%- endset -%}
    {{- kettle_let('_written', text, kettle_let('_jdbc', kettle_regex_groups('_written', jdbc, 2), timestamp)) -}}
{%- endmacro %}
