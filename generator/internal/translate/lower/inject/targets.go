package inject

import "strings"

// target says where a type of step keeps what can be injected into it.
type target struct {
	// keys has KEY=path for each setting, then each list's path and a colon before the keys of its lines.
	// A path may end in ?flag for Y and N, in ?yes for yes and no, in ?xml for a value that is XML, or in ? and the name of its choices.
	keys string
	// newLines gives, for a list, the settings in which a line that is added differs from an empty one in a file.
	newLines map[string]string
	// replacesLists is set for a step on Kettle's older interface: the rows replace its lists, and it takes no constants.
	replacesLists bool
}

var (
	kinds      = strings.Fields("None Number String Date Boolean Integer BigNumber Serializable Binary Timestamp")
	aggregates = strings.Fields(`- SUM AVERAGE MEDIAN PERCENTILE MIN MAX COUNT_ALL CONCAT_COMMA FIRST LAST FIRST_INCL_NULL LAST_INCL_NULL
		STD_DEV CONCAT_STRING COUNT_DISTINCT COUNT_ANY`)
	trims = strings.Fields("none left right both")
)

// choices lists the words that a setting can be. Where the name ends in "number", Kettle is given a word's position.
var choices = map[string][]string{
	"kind": kinds, "kindnumber": kinds, "aggregate": aggregates, "aggregatenumber": aggregates, "trim": trims, "trimnumber": trims,
	"folding": strings.Fields("- SUM AVERAGE MIN MAX COUNT_ALL CONCAT_COMMA"),
}

const (
	lookupTable = `CONNECTIONNAME=connection COMMIT_SIZE=commit SCHEMA_NAME=lookup/schema TABLE_NAME=lookup/table `
	fileFields  = ` fields/field: FIELD_NAME=name FIELD_TYPE=type?kind FIELD_FORMAT=format FIELD_LENGTH=length FIELD_PRECISION=precision
		FIELD_CURRENCY=currency FIELD_DECIMAL=decimal FIELD_GROUP=group FIELD_TRIM_TYPE=trim_type?trim`
	lookupLists = ` lookup/key: KEY_STREAM=name KEY_LOOKUP=field KEY_CONDITION=condition KEY_STREAM2=name2
		lookup/value: UPDATE_LOOKUP=name UPDATE_STREAM=rename`
)

var targets = map[string]target{
	"SelectValues": {keys: `SELECT_UNSPECIFIED=fields/select_unspecified?flag
		fields/field: FIELD_NAME=name FIELD_RENAME=rename FIELD_LENGTH=length FIELD_PRECISION=precision
		fields/remove: REMOVE_NAME=name
		fields/meta: META_NAME=name META_RENAME=rename META_TYPE=type?kind META_LENGTH=length META_PRECISION=precision
		META_CONVERSION_MASK=conversion_mask META_DATE_FORMAT_LENIENT=date_format_lenient?flag META_DATE_FORMAT_LOCALE=date_format_locale
		META_DATE_FORMAT_TIMEZONE=date_format_timezone META_LENIENT_STRING_TO_NUMBER=lenient_string_to_number?flag META_ENCODING=encoding
		META_DECIMAL=decimal_symbol META_GROUPING=grouping_symbol META_CURRENCY=currency_symbol`,
		newLines: map[string]string{"fields/field": "length=-2 precision=-2", "fields/meta": "length=0 precision=0"}},
	"Normaliser": {keys: `fields/field: NAME=name VALUE=value NORMALISED=norm`},
	"Denormaliser": {replacesLists: true, keys: `fields/field: NAME=field_name KEY_VALUE=key_value TARGET_NAME=target_name
		TARGET_TYPE=target_type?kind TARGET_LENGTH=target_length TARGET_PRECISION=target_precision TARGET_CURRENCY=target_currency_symbol
		TARGET_DECIMAL=target_decimal_symbol TARGET_GROUP=target_grouping_symbol TARGET_FORMAT=target_format
		TARGET_AGGREGATION=target_aggregation_type?folding`},
	"GroupBy": {replacesLists: true, keys: `PASS_ALL_ROWS=all_rows TEMP_DIRECTORY=directory TEMP_FILE_PREFIX=prefix
		GROUP_LINE_NUMBER_ENABLED=add_linenr GROUP_LINE_NUMBER_FIELDNAME=linenr_fieldname ALLWAYS_PASS_A_ROW=give_back_row
		group/field: GROUP_FIELDNAME=name
		fields/field: AGG_FIELDNAME=aggregate AGG_SUBJECT=subject AGG_TYPE=type?aggregate AGG_VALUE=valuefield`},
	"MemoryGroupBy": {keys: `ALWAYSGIVINGBACKONEROW=give_back_row?flag group/field: GROUPFIELD=name
		fields/field: AGGREGATEFIELD=aggregate SUBJECTFIELD=subject AGGREGATETYPE=type?aggregatenumber VALUEFIELD=valuefield`},
	"SortRows": {keys: `SORT_DIRECTORY=directory SORT_FILE_PREFIX=prefix SORT_SIZE_ROWS=sort_size FREE_MEMORY_TRESHOLD=free_memory
		ONLY_PASS_UNIQUE_ROWS=unique_rows?flag COMPRESS_TEMP_FILES=compress?flag
		fields/field: NAME=name SORT_ASCENDING=ascending?flag IGNORE_CASE=case_sensitive?flag COLLATOR_ENABLED=collator_enabled?flag
		COLLATOR_STRENGTH=collator_strength PRESORTED=presorted?flag`, // IGNORE_CASE does set the opposite of its name.
		newLines: map[string]string{"fields/field": "ascending=N case_sensitive=N"}},
	"TableInput": {keys: `CONNECTIONNAME=connection SQL=sql LIMIT=limit EXECUTE_FOR_EACH_ROW=execute_each_row?flag
		REPLACE_VARIABLES=variables_active?flag LAZY_CONVERSION=lazy_conversion_active?flag`},
	"TableOutput": {keys: `CONNECTIONNAME=connection TARGET_SCHEMA=schema TARGET_TABLE=table COMMIT_SIZE=commit TRUNCATE_TABLE=truncate
		SPECIFY_DATABASE_FIELDS=specify_fields IGNORE_INSERT_ERRORS=ignore_errors USE_BATCH_UPDATE=use_batch
		PARTITION_OVER_TABLES=partitioning_enabled TABLE_NAME_DEFINED_IN_FIELD=tablename_in_field TABLE_NAME_FIELD=tablename_field
		RETURN_AUTO_GENERATED_KEY=return_keys AUTO_GENERATED_KEY_FIELD=return_field
		fields/field: DATABASE_FIELD_NAME=column_name DATABASE_FIELDNAME=column_name DATABASE_STREAM_NAME=stream_name STREAM_FIELDNAME=stream_name`},
	"InsertUpdate": {keys: lookupTable + `DO_NOT=update_bypassed?flag` + lookupLists + ` UPDATE_FLAG=update?flag`},
	"Update": {keys: lookupTable + `IGNORE_LOOKUP_FAILURE=error_ignored?flag FLAG_FIELD=ignore_flag_field SKIP_LOOKUP=skip_lookup?flag
		BATCH_UPDATE=use_batch?flag` + lookupLists},
	"Delete": {keys: `CONNECTIONNAME=connection COMMIT_SIZE=commit TARGET_SCHEMA=lookup/schema TARGET_TABLE=lookup/table
		lookup/key: STREAM_FIELDNAME_1=name TABLE_NAME_FIELD=field COMPARATOR=condition STREAM_FIELDNAME_2=name2`},
	"ExecSQL": {keys: `CONNECTIONNAME=connection SQL=sql EXECUTE_FOR_EACH_ROW=execute_each_row?flag REPLACE_VARIABLES=replace_variables?flag
		EXECUTE_AS_SINGLE_STATEMENT=single_statement?flag QUOTE_STRINGS=quoteString?flag BIND_PARAMETERS=set_params?flag
		UPDATE_STATS_FIELD=update_field INSERT_STATS_FIELD=insert_field DELETE_STATS_FIELD=delete_field READ_STATS_FIELD=read_field
		arguments/argument: PARAMETER_NAME=name`},
	"ValueMapper": {keys: `FIELDNAME=field_to_use TARGET_FIELDNAME=target_field NON_MATCH_DEFAULT=non_match_default
		fields/field: SOURCE=source_value TARGET=target_value`},
	"StreamLookup": {keys: `PRESERVE_MEMORY=preserve_memory?flag SORTED_LIST=sorted_list?flag INTEGER_PAIR=integer_pair?flag
		lookup/key: KEY_STREAM=name KEY_LOOKUP=field
		lookup/value: RETRIEVE_VALUE=name RETRIEVE_VALUE_NAME=rename RETRIEVE_VALUE_DEFAULT=default RETRIEVE_DEFAULT_TYPE=type?kindnumber`},
	"MergeJoin": {keys: `JOIN_TYPE=join_type keys_1/key: KEY_FIELD1= keys_2/key: KEY_FIELD2=`},
	"FieldSplitter": {keys: `FIELD_TO_SPLIT=splitfield DELIMITER=delimiter ENCLOSURE=enclosure
		fields/field: NAME=name ID=id REMOVE_ID=idrem?flag DATA_TYPE=type?kind FORMAT=format GROUPING=group DECIMAL=decimal CURRENCY=currency
		LENGTH=length PRECISION=precision NULL_IF=nullif DEFAULT=ifnull TRIM_TYPE=trimtype?trim`,
		newLines: map[string]string{"fields/field": "length=0 precision=0"}},
	"IfNull": {keys: `SELECT_FIELDS=selectFields?flag SELECT_VALUES_TYPE=selectValuesType?flag REPLACE_ALL_BY_VALUE=replaceAllByValue
		REPLACE_ALL_MASK=replaceAllMask SET_EMPTY_STRING_ALL=setEmptyStringAll?flag
		fields/field: FIELD_NAME=name REPLACE_VALUE=value REPLACE_MASK=mask SET_EMPTY_STRING=set_empty_string?flag
		valuetypes/valuetype: TYPE_NAME=name TYPE_REPLACE_VALUE=value TYPE_REPLACE_MASK=mask SET_TYPE_EMPTY_STRING=set_type_empty_string?flag`},
	"NullIf": {keys: `fields/field: FIELDNAME=name FIELDVALUE=value`},
	"SetValueConstant": {keys: `USE_VARIABLE=usevar?flag
		fields/field: FIELD_NAME=name REPLACE_VALUE=value REPLACE_MASK=mask EMPTY_STRING=set_empty_string?flag`},
	"SetValueField": {keys: `fields/field: FIELD_NAME=name REPLACE_BY_FIELD_VALUE=replaceby`},
	"StringCut":     {keys: `fields/field: FIELD_IN_STREAM=in_stream_name FIELD_OUT_STREAM=out_stream_name CUT_FROM=cut_from CUT_TO=cut_to`},
	"StringOperations": {keys: `fields/field: FIELD_IN_STREAM=in_stream_name FIELD_OUT_STREAM=out_stream_name TRIM_TYPE=trim_type
		LOWER_UPPER=lower_upper INIT_CAP=init_cap ESCAPE=mask_xml DIGITS=digits REMOVE_SPECIAL_CHARACTERS=remove_special_characters
		PADDING_TYPE=padding_type PADDING_LENGTH=pad_len PADDING_CHAR=pad_char`},
	"ReplaceString": {keys: `fields/field: FIELD_IN_STREAM=in_stream_name FIELD_OUT_STREAM=out_stream_name USE_REGEX=use_regex?yes
		REPLACE_STRING=replace_string REPLACE_BY=replace_by_string EMPTY_STRING=set_empty_string?flag REPLACE_WITH_FIELD=replace_field_by_string
		REPLACE_WHOLE_WORD=whole_word?yes CASE_SENSITIVE=case_sensitive?yes IS_UNICODE=is_unicode?yes`},
	"GetVariable": {keys: `fields/field: FIELDNAME=name VARIABLE=variable FIELDTYPE=type?kindnumber FIELDFORMAT=format FIELDLENGTH=length
		FIELDPRECISION=precision CURRENCY=currency DECIMAL=decimal GROUP=group TRIMTYPE=trim_type?trimnumber`,
		newLines: map[string]string{"fields/field": "length=0 precision=0"}},
	"FilterRows": {keys: `SEND_TRUE_STEP=send_true_to SEND_FALSE_STEP=send_false_to CONDITION=compare?xml`},
	"ConcatFields": {replacesLists: true, keys: `TARGET_FIELDNAME=ConcatFields/targetFieldName TARGET_LENGTH=ConcatFields/targetFieldLength
		REMOVE_FIELDS=ConcatFields/removeSelectedFields SEPARATOR=separator ENCLOSURE=enclosure
		fields/field: CONCAT_FIELDNAME=name CONCAT_TYPE=type?kind CONCAT_FORMAT=format CONCAT_LENGTH=length CONCAT_PRECISION=precision
		CONCAT_CURRENCY=currency CONCAT_DECIMAL=decimal CONCAT_GROUP=group CONCAT_NULL=nullif CONCAT_TRIM=trim_type?trim`},
	"CsvInput": {replacesLists: true, keys: `FILENAME=filename FILENAME_FIELD=filename_field ROW_NUM_FIELD=rownum_field HEADER_PRESENT=header?flag
		DELIMITER=separator ENCLOSURE=enclosure BUFFERSIZE=buffer_size LAZY_CONVERSION=lazy_conversion?flag PARALLEL=parallel?flag
		NEWLINE_POSSIBLE=newline_possible?flag ADD_FILENAME_RESULT=add_filename_result?flag FORMAT=format ENCODING=encoding` + fileFields},
	"TextFileInput": {keys: `FILE_TYPE=file/type COMPRESSION_TYPE=file/compression SEPARATOR=separator ENCLOSURE=enclosure ESCAPE_CHAR=escapechar
		BREAK_IN_ENCLOSURE=enclosure_breaks?flag HEADER_PRESENT=header?flag NR_HEADER_LINES=nr_headerlines HAS_FOOTER=footer?flag
		NR_FOOTER_LINES=nr_footerlines NO_EMPTY_LINES=noempty?flag INCLUDE_FILENAME=include?flag FILENAME_FIELD=include_field
		INCLUDE_ROW_NUMBER=rownum?flag ROW_NUMBER_FIELD=rownum_field ROW_NUMBER_BY_FILE=rownumByFile?flag FILE_FORMAT=format ENCODING=encoding
		ROW_LIMIT=limit DATE_FORMAT_LENIENT=date_format_lenient?flag DATE_FORMAT_LOCALE=date_format_locale
		file/name: FILENAME= file/filemask: FILEMASK= file/exclude_filemask: EXCLUDE_FILEMASK= file/file_required: FILE_REQUIRED=
		file/include_subfolders: INCLUDE_SUBFOLDERS=` + fileFields + ` FIELD_POSITION=position FIELD_REPEAT=repeat?flag
		FIELD_NULL_STRING=nullif FIELD_IF_NULL=ifnull`},
	"TextFileOutput": {keys: `FILENAME=file/name EXTENSION=file/extention APPEND=file/append?flag SEPARATOR=separator ENCLOSURE=enclosure
		FORCE_ENCLOSURE=enclosure_forced?flag HEADER=header?flag FOOTER=footer?flag ENCODING=encoding
		fields/field: OUTPUT_FIELDNAME=name OUTPUT_TYPE=type?kind OUTPUT_FORMAT=format OUTPUT_LENGTH=length OUTPUT_PRECISION=precision
		OUTPUT_CURRENCY=currency OUTPUT_DECIMAL=decimal OUTPUT_GROUP=group OUTPUT_NULL=nullif OUTPUT_TRIM=trim_type?trim`},
}
