{% test kettle_unique_key(model, columns) %}

select {{ columns | join(', ') }}, count(*) as n_records
from {{ model }}
where {{ columns | join(' is not null and ') }} is not null
group by {{ columns | join(', ') }}
having count(*) > 1

{% endtest %}
