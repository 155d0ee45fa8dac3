{% macro kettle_metaphone(text) -%}
    {#- Each pattern sees a letter with the three before it and the two after it. The first that fits gives its sound. -#}
    {%- set sounds = [
        ('..(AA|BB|DD|EE|FF|GG|HH|II|JJ|KK|LL|MM|NN|OO|PP|QQ|RR|SS|TT|UU|VV|WW|XX|YY|ZZ)|..MB>|..SC[EIY]|...TCH|..CK', ''),
        ('...G(H[^AEIOU])|..[^<]GN|.[^D]DG[EIY]|[^D]DGY|..[CSPTG]H|...[HWY][^AEIOU]|..[^<][AEIOU]|...-', ''),
        ('...(CIA|SH|SI[AO]|TI[AO])', 'X'), ('...(C[EIY]|Z)', 'S'), ('..SCH|..<CH[AEIOU]', 'K'), ('...CH', 'X'),
        ('...(DG[EIY]|G[EIY])', 'J'), ('...[CGQ]', 'K'), ('...D', 'T'), ('...(PH|V)', 'F'), ('...TH', '0'), ('...X', 'KS'),
    ] -%}
    {%- set sound -%}
        case{% for pattern, code in sounds %} when {{ kettle_regex_find('substr(_word, _turn, 6)', kettle_quote('\\A(?:' ~ pattern ~ ')')) }} then '{{ code }}'{% endfor %}
        else substr(_word, _turn + 3, 1) end
    {%- endset -%}
    {%- set word = namespace(sql=kettle_regex_replace('_upper', "'[^A-Z]'", "'-'")) -%}
    {%- set word.sql = "'<<<' || " ~ word.sql ~ " || '>>'" -%}
    {#- A start is respelled in lower case, so that no later rule takes it up. -#}
    {%- for start, spoken in [('[KGP]N', 'N'), ('AE', 'E'), ('WR', 'R'), ('WH', 'W'), ('X', 'S')] -%}
        {%- set word.sql = kettle_regex_replace(word.sql, "'<" ~ start ~ "'", "'<" ~ spoken.lower() ~ "'") -%}
    {%- endfor -%}
    {%- set code = 'substr(' ~ kettle_repeat('length(_word) - 5', "cast('' as varchar)", '_state || ' ~ sound) ~ ', 1, 4)' -%}
    {%- set code = kettle_let('_upper', kettle_upper('_text'), kettle_let('_word', 'upper(' ~ word.sql ~ ')', code)) -%}
    {{- kettle_let('_text', text, 'case when ' ~ kettle_length('_text') ~ ' = 1 then ' ~ kettle_upper('_text') ~ ' when _text is not null then ' ~ code ~ ' end') -}}
{%- endmacro %}
