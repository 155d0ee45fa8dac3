{% macro kettle_collated(text, rules) %}
    {% set text = 'rtrim(' ~ text ~ ", ' ')" if rules.ignores_blanks else text %}
    {% if rules.alphabet %}
        {{ return(kettle_fold(text, rules.alphabet, expands=rules.alphabet not in ('general', 'ascii'))) }}
    {% endif %}
    {{ return('lower(' ~ text ~ ')' if rules.ignores_case else text) }}
{% endmacro %}
