{% macro kettle_js_shown_whole(number) -%}
    {%- set shown -%}
        case when _n between -9007199254740992 and 9007199254740992 then _n
        {%- for zeros in [4, 3, 2, 1] %} when cast(round(_n, -{{ zeros }}) as double) = cast(_n as double) then round(_n, -{{ zeros }}){% endfor %} else _n end
    {%- endset -%}
    {{- kettle_let('_n', kettle_js_whole(number), shown) -}}
{%- endmacro %}
