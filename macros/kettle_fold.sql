{% macro kettle_fold(text, alphabet='general', expands=false) -%}
    {#- Each capital, with those that MariaDB's weight_string gives the same weight. -#}
    {%- set everywhere = {
        'A': 'ÀÁÂÃÄÅĀĂĄǍǞǠǺȀȂȦḀẠẢẤẦẨẪẬẮẰẲẴẶ', 'B': 'ḂḄḆ', 'C': 'ÇĆĈĊČḈ', 'D': 'ĎḊḌḎḐḒ', 'E': 'ÈÉÊËĒĔĖĘĚȄȆȨḔḖḘḚḜẸẺẼẾỀỂỄỆ',
        'F': 'Ḟ', 'G': 'ĜĞĠĢǦǴḠ', 'H': 'ĤȞḢḤḦḨḪẖ', 'I': 'ÌÍÎÏĨĪĬĮİǏȈȊḬḮỈỊ', 'J': 'Ĵǰ', 'K': 'ĶǨḰḲḴ', 'L': 'ĹĻĽḶḸḺḼ',
        'M': 'ḾṀṂ', 'N': 'ÑŃŅŇǸṄṆṈṊ', 'O': 'ÒÓÔÕÖŌŎŐƠǑǪǬȌȎȪȬȮȰṌṎṐṒỌỎỐỒỔỖỘỚỜỞỠỢ', 'P': 'ṔṖ', 'R': 'ŔŖŘȐȒṘṚṜṞ',
        'S': 'ŚŜŞŠȘṠṢṤṦṨ', 'T': 'ŢŤȚṪṬṮṰẗ', 'U': 'ÙÚÛÜŨŪŬŮŰŲƯǓǕǗǙǛȔȖṲṴṶṸṺỤỦỨỪỬỮỰ', 'V': 'ṼṾ', 'W': 'ŴẀẂẄẆẈẘ', 'X': 'ẊẌ',
        'Y': 'ÝŶŸȲẎẙỲỴỶỸ', 'Z': 'ŹŻŽẐẒẔ', 'Æ': 'ǢǼ', 'Ʒ': 'Ǯ', 'Α': 'Ά', 'Ε': 'Έ', 'Η': 'Ή', 'Ι': 'ΊΐΪ', 'Ο': 'Ό',
        'Υ': 'ΎΫΰ', 'Ω': 'Ώ', 'Е': 'ЀЁ', 'Ж': 'Ӂ', 'И': 'ЍӢ', 'У': 'Ӯ',
    } -%}
    {%- set cyrillic = {
        'І': 'Ї', 'А': 'ӐӒ', 'Г': 'Ѓ', 'Е': 'Ӗ', 'Ж': 'Ӝ', 'З': 'Ӟ', 'И': 'Ӥ', 'К': 'Ќ', 'О': 'Ӧ', 'У': 'ЎӰӲ', 'Ч': 'Ӵ', 'Ы': 'Ӹ', 'Э': 'Ӭ',
    } -%}
    {%- set unicode = {'A': 'ª', 'O': 'º', 'Ø': 'Ǿ', 'Г': 'Ґ', 'ß': 'ẞ'} -%}
    {#- A later group overrules an earlier one. DuckDB's capital of ß is ẞ. dbt-trino misreads a text that ends in a backslash. -#}
    {%- set groups = {
        'general': [everywhere, cyrillic, {'S': 'ßẞ', 'Ø': 'Ǿ'}],
        'swedish': [everywhere, {'Ä': 'Æ', 'D': 'Ð', 'Y': 'Ü', 'ß': 'ẞ'},
                    {'[': 'Å', '\\': 'ÄÆ', ']': 'Ö'} if expands else {'Å': 'Å', 'Ä': 'ÄÆ', 'Ö': 'Ö'}],
        'unicode_4': [everywhere, unicode],
        'spanish': [everywhere, unicode, {'Ñ': 'Ñ'}],
        'nordic': [everywhere, unicode, {'Y': 'Ü', 'Å': 'Å', 'Ä': 'ÄÆ', 'Ö': 'ÖØ'}],
        'unicode': [everywhere, cyrillic, unicode, {'D': 'ÐĐ', 'H': 'Ħ', 'L': 'ĿŁ', 'O': 'ØǾ'}],
        'ascii': [],
    }[alphabet] -%}
    {%- set plain = {} -%}
    {%- for group in groups -%}
        {%- for letter, variants in group.items() -%}
            {%- do plain.update(plain.fromkeys(variants, letter)) -%}
        {%- endfor -%}
    {%- endfor -%}
    {#- The alphabet swedish is that of latin1, in which no column holds a later letter. -#}
    {%- for letter in plain | list if plain[letter] == letter or alphabet == 'swedish' and letter > 'ÿ' and letter != 'ẞ' -%}
        {%- do plain.pop(letter) -%}
    {%- endfor -%}
    {%- set folded = namespace(sql="translate(upper(" ~ text ~ "), '" ~ plain | join ~ "', '" ~ plain.values() | join ~ "')") -%}
    {%- if expands and alphabet in ['unicode_4', 'spanish', 'nordic', 'unicode'] -%}
        {#- A letter of its own comes after every word that starts with the letter before it. -#}
        {%- set own = {'Æ': "'AE'"} if alphabet == 'unicode' else {} -%}
        {%- for letter, before in {'Æ': 'A', 'Đ': 'D', 'Ł': 'L', 'Ñ': 'N', 'Ø': 'O'}.items() if alphabet != 'unicode' -%}
            {%- do own.update({letter: "'" ~ before ~ "' || chr(65535)"}) -%}
        {%- endfor -%}
        {%- for letter in 'ÅÄÖ' if alphabet == 'nordic' -%}
            {%- do own.update({letter: "'Z' || chr(65535) || '" ~ loop.index ~ "'"}) -%}
        {%- endfor -%}
        {%- for letter, spelled in dict({'ß': "'SS'", 'Œ': "'OE'", 'Ĳ': "'IJ'"}, **own).items() -%}
            {%- set folded.sql = "replace(" ~ folded.sql ~ ", '" ~ letter ~ "', " ~ spelled ~ ")" -%}
        {%- endfor -%}
        {#- Combining accents and invisible characters weigh nothing. -#}
        {%- set folded.sql = kettle_regex_replace(folded.sql, "'[\\x{300}-\\x{362}\\x{200B}-\\x{200F}\\x{FEFF}]'", "''") -%}
    {%- endif -%}
    {%- if alphabet == 'ascii' -%}
        {%- set folded.sql = kettle_fail("'a text has letters outside ASCII, for which the rules of its collation are not known'") -%}
    {%- elif alphabet not in ['unicode', 'swedish'] -%}
        {#- The older collations take all characters past U+FFFF, such as emoji, for one. -#}
        {%- set folded.sql = kettle_regex_replace(folded.sql, "'[\\x{10000}-\\x{10FFFF}]'", "chr(65533)") -%}
    {%- endif -%}
    case when {{ kettle_sql_byte_length(text) }} > length({{ text }})
        then {{ folded.sql }}
        else upper({{ text }}) end
{%- endmacro %}
