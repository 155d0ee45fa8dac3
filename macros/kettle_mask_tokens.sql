{% macro kettle_mask_tokens(mask) -%}
    {%- set scan = namespace(tokens=[], quoted=false, last='') -%}
    {%- for character in mask.replace("''", '\n') -%}
        {%- if character == "'" -%}
            {%- set scan.quoted = not scan.quoted -%}
        {%- elif scan.quoted or character.lower() not in 'abcdefghijklmnopqrstuvwxyz' -%}
            {%- set scan.tokens = scan.tokens + ["'" ~ character.replace('\n', "'")] -%}
        {%- elif character == scan.last -%}
            {%- set scan.tokens = scan.tokens[:-1] + [scan.tokens[-1] ~ character] -%}
        {%- else -%}
            {%- set scan.tokens = scan.tokens + [character] -%}
        {%- endif -%}
        {%- set scan.last = character -%}
    {%- endfor -%}
    {{- scan.tokens | join('\n') -}}
{%- endmacro %}
