{% macro kettle_xml_step(node, step) -%}
    {#- A regular expression cannot count, so it spells out each level that a document may have. -#}
    {%- set content = '[^<]*(?:<[^/]' * 23 ~ '[^<]*' ~ '</[^<]*)*' * 23 ~ '</[^>]*>' -%}
    {%- set quoted = '(?:\\x22[^\\x22]*\\x22|\\x27[^\\x27]*\\x27)' -%}
    {%- set attributes = '<[^/][^ >]*(?: +[^ =>]+ *= *' ~ quoted ~ ')*? +' -%}
    {%- set inside, test = 'substr(' ~ node ~ ', 2)', step.lstrip('/') -%}
    {%- set name = test.lstrip('@=').replace('.', '\\.').replace('*:', '(?:[^ >:]+:)?').replace('*', '[^ >]+') -%}

    {%- if test.startswith('@') -%}
        {%- set values = 'regexp_extract_all(' ~ node ~ ", '" ~ ('^' if test == step else '') ~ attributes ~ name ~ ' *= *(' ~ quoted ~ ")', 1)" -%}
        {{- kettle_list_map('_value', values, 'substr(_value, 2, length(_value) - 2)') -}}
    {%- elif test == 'text()' -%}
        {%- set own = kettle_regex_replace(inside, "'^[^>]*>|<[^/]" ~ content ~ "|</[^>]*>'", "'&;'") -%}
        {%- set failure = kettle_fail("'text() meets a text with a reference or a line break, of which Kettle reads only a piece'") -%}
        {{- kettle_list_map('_text', kettle_list_filter('_text', 'split(' ~ own ~ ", '&;')", "_text <> ''"),
            'case when ' ~ kettle_regex_find('_text', "'[&\\n\\]]'") ~ ' then ' ~ failure ~ ' else _text end') -}}
    {%- else -%}
        {%- set found = 'regexp_extract_all(' ~ inside ~ ", '<[^/]" ~ content ~ "')" -%}
        {%- if test != step -%}
            {%- set failure = kettle_fail("'an element that // finds holds another of its name, which SQL cannot read exactly'") -%}
            {%- set found = kettle_list_map('_child', 'regexp_extract_all(' ~ inside ~ ", '<" ~ name ~ '[ >]' ~ content ~ "')",
                'case when ' ~ kettle_regex_find('_child', "'.<" ~ name ~ "[ >]|\\n<" ~ name ~ "[ >]'") ~ ' then ' ~ failure ~ ' else _child end') -%}
        {%- endif -%}
        {%- set passes = kettle_regex_find('_child', "'^<" ~ name ~ "[ >]'") -%}
        {%- if test[0] not in '=*' -%}
            {%- set passes = passes ~ ' and not ' ~ kettle_regex_find('_child', "'^" ~ attributes ~ "xmlns *= *(?:\\x22[^\\x22]|\\x27[^\\x27])'") -%}
        {%- endif -%}
        {{- kettle_list_filter('_child', found, passes) -}}
    {%- endif -%}
{%- endmacro %}
