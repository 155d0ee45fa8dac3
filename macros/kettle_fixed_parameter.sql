{% macro kettle_fixed_parameter(name, value, package) -%}
    {%- if kettle_parameter(name, value, package) != kettle_quote(value) -%}
        {{- exceptions.raise_compiler_error(
            'The parameter ' ~ name ~ ' of the package ' ~ package ~ ' cannot be changed by a dbt var: its value ' ~ kettle_quote(value)
            ~ ' chose a branch, a table or a file when the models were generated. Set it under the parameters of the package in'
            ~ ' pentaho_sources.yml and run ekos-gen. To change it for another package alone, name the var <package>.' ~ name ~ '.'
        ) -}}
    {%- endif -%}
{%- endmacro %}
