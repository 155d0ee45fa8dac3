{% macro kettle_format_date(value, mask) -%}
    {{- adapter.dispatch('kettle_format_date')(value, mask) -}}
{%- endmacro %}

{% macro trino__kettle_format_date(value, mask) -%}
    {#- Trino would round to the millisecond. -#}
    format_datetime(date_trunc('millisecond', cast({{ value }} as timestamp(6))), {{ kettle_quote(mask) }})
{%- endmacro %}

{% macro duckdb__kettle_format_date(value, mask) -%}
    {%- set codes = {
        'yyyy': '%Y', 'yy': '%y', 'M': '%-m', 'MM': '%m', 'MMM': '%b', 'MMMM': '%B', 'd': '%-d', 'dd': '%d', 'DDD': '%j',
        'EEE': '%a', 'EEEE': '%A', 'H': '%-H', 'HH': '%H', 'h': '%-I', 'hh': '%I', 'a': '%p',
        'm': '%-M', 'mm': '%M', 's': '%-S', 'ss': '%S', 'SSS': '%g', "'%": '%%',
    } -%}
    {%- set format -%}
        {%- for token in kettle_mask_tokens(mask).split('\n') -%}
            {%- if token not in codes and token[0] != "'" -%}
                {{- exceptions.raise_compiler_error('kettle_format_date cannot print ' ~ token) -}}
            {%- endif -%}
            {{- codes[token] if token in codes else token[1:] -}}
        {%- endfor -%}
    {%- endset -%}
    strftime(cast({{ value }} as timestamp), {{ kettle_quote(format) }})
{%- endmacro %}

{% macro default__kettle_format_date(value, mask) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
