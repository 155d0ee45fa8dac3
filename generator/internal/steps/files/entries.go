package files

import (
	"cmp"
	"regexp"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/fileset"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/mask"
	"github.com/ekos-gen/ekos-gen/generator/lang/feed"
	"github.com/ekos-gen/ekos-gen/rules"
)

var checkedByIntake = diag.Define(diag.Code{
	ID: "K708", Title: "intake looks for the file",
	Doc: "`ekos-gen intake` looks once, before dbt runs, and the models take its answer. It does not wait: " +
		"schedule it as often as the job would have looked.",
	Example: "File exists, on `supplier.ready`, before the load.",
})

var fileExists = rules.Rule{
	Types: []string{"FILE_EXISTS", "FILES_EXIST"}, Entry: true, Title: "File exists, Checks if files exist", Family: family,
	Doc: "`ekos-gen intake` gives the answer. A feed behind the entry stays unread until the file is there.",
	Describe: func(entry *rules.Step) (rules.Lowering, error) {
		var check feed.Check
		if entry.Type == "FILE_EXISTS" {
			check.Sources = []feed.Source{{Path: entry.Settings.Text("filename")}}
		}
		for _, line := range entry.Settings.All("fields/field") {
			check.Sources = append(check.Sources, feed.Source{Path: line.Text("name")})
		}
		return describeCheck(entry, check)
	},
}

var waitForFile = rules.Rule{
	Types: []string{"WAIT_FOR_FILE"}, Entry: true, Title: "Wait for file", Family: family,
	Doc: "As File exists. With no timeout, a build without the file loads nothing behind the entry, and passes.",
	Describe: func(entry *rules.Step) (rules.Lowering, error) {
		settings := entry.Settings
		forever := !positive.MatchString(entry.Variables.Template(settings.Text("maximum_timeout")).Fix())
		if !forever && settings.Flag("success_on_timeout") {
			return nil, diag.NotWarehouseWork.Gapf("it only delays the job, which belongs in the scheduler")
		}
		return describeCheck(entry, feed.Check{Sources: []feed.Source{{Path: settings.Text("filename")}}, Waits: forever})
	},
}

var positive = regexp.MustCompile(`^\+?0*[1-9][0-9]*$`)

var folderIsEmpty = rules.Rule{
	Types: []string{"FOLDER_IS_EMPTY"}, Entry: true, Title: "Check if a folder is empty", Family: family,
	Doc: "`ekos-gen intake` gives the answer.",
	Describe: func(entry *rules.Step) (rules.Lowering, error) {
		settings := entry.Settings
		folder := feed.Source{Path: settings.Text("foldername"), Subfolders: settings.Flag("include_subfolders")}
		if settings.Flag("specify_wildcard") {
			folder.Wildcard = settings.Text("wildcard")
		}
		return describeCheck(entry, feed.Check{Sources: []feed.Source{folder}, Empty: true})
	},
}

func describeCheck(entry *rules.Step, check feed.Check) (rules.Lowering, error) {
	entry.Declared.Decides = true
	entry.Settings.IgnoreRest()
	for i, source := range check.Sources {
		var err error
		if check.Sources[i], err = sourceOf(entry, source); err != nil {
			return nil, err
		}
		if source.Path == "" {
			return nil, diag.KettleFails.Gapf("it names no file")
		}
	}
	entry.Declared.Files.Checks = &check
	entry.Note(checkedByIntake, "")
	return func(flow *rules.Flow) error {
		flow.SucceedIf(flow.FilesPass)
		return nil
	}, nil
}

var moveFiles = rules.Rule{
	Types: []string{"MOVE_FILES"}, Entry: true, Title: "Move files", Family: family,
	Doc: "Where it archives a feed's files or marker, `ekos-gen intake` does so after the commit. Any other use is on the scheduler checklist.",
	Describe: func(entry *rules.Step) (rules.Lowering, error) {
		settings := entry.Settings
		if settings.Flag("simulate") {
			return describeChanges(entry)
		}
		template := feed.Change{
			Removes: true, ToFile: settings.Flag("destination_is_a_file"), BeforeExtension: settings.Flag("AddDateBeforeExtension"),
			Renames: settings.Text("iffileexists") != "fail",
		}
		if settings.Flag("add_date") {
			template.Stamp = "_yyyyMMdd"
		}
		if settings.Flag("add_time") {
			template.Stamp += "_HHmmssSSS"
		}
		if settings.Flag("SpecifyFormat") {
			template.Stamp = cmp.Or(settings.Text("date_time_format"), template.Stamp)
		}
		_, isStamp := mask.CompileStamp(template.Stamp)
		template.Manual = !isStamp
		return describeChanges(entry, transfers(settings, template)...)
	},
}

func transfers(settings rules.Settings, template feed.Change) []feed.Change {
	var changes []feed.Change
	for _, line := range settings.All("fields/field") {
		template.From = feed.Source{Path: line.Text("source_filefolder"), Wildcard: line.Text("wildcard"), Subfolders: settings.Flag("include_subfolders")}
		if template.To = line.Text("destination_filefolder"); template.To != "" {
			changes = append(changes, template)
		}
	}
	return changes
}

var deleteFiles = rules.Rule{
	Types: []string{"DELETE_FILE", "DELETE_FILES"}, Entry: true, Title: "Delete file, Delete files", Family: family,
	Doc: "Where it removes a feed's files or marker, `ekos-gen intake` does so after the commit. Any other use is on the scheduler checklist.",
	Describe: func(entry *rules.Step) (rules.Lowering, error) {
		settings := entry.Settings
		if entry.Type == "DELETE_FILE" {
			return describeChanges(entry, feed.Change{From: feed.Source{Path: settings.Text("filename")}, Removes: true})
		}
		var changes []feed.Change
		for _, line := range settings.All("fields/field") {
			from := feed.Source{Path: line.Text("name"), Wildcard: line.Text("filemask"), Subfolders: settings.Flag("include_subfolders")}
			changes = append(changes, feed.Change{From: from, Removes: true})
		}
		return describeChanges(entry, changes...)
	},
}

var bringFiles = rules.Rule{
	Types: []string{"COPY_FILES", "UNZIP", "CREATE_FILE", "WRITE_TO_FILE"}, Entry: true, Title: "Copy files, Unzip file, Create file, Write to file", Family: family,
	Doc: "On the scheduler checklist. A later reader of what it brings is a gap until its feed has a `path`.",
	Describe: func(entry *rules.Step) (rules.Lowering, error) {
		settings := entry.Settings
		switch entry.Type {
		case "COPY_FILES":
			template := feed.Change{Manual: true, Removes: settings.Flag("remove_source_files"), ToFile: settings.Flag("destination_is_a_file")}
			return describeChanges(entry, transfers(settings, template)...)
		case "UNZIP":
			return describeChanges(entry, feed.Change{Manual: true, To: settings.Text("targetdirectory")})
		}
		return describeChanges(entry, feed.Change{Manual: true, To: settings.Text("filename"), ToFile: true})
	},
}

var emptyLocation = regexp.MustCompile(`^EMPTY_(?:SOURCE|DEST)_URL-\d+-`)

// describeChanges declares what an entry does to files. It is a gap, which the generator closes where intake does the same.
func describeChanges(entry *rules.Step, changes ...feed.Change) (rules.Lowering, error) {
	for _, change := range changes {
		for _, text := range []*string{&change.From.Path, &change.From.Wildcard, &change.To} {
			template := entry.Variables.Template(emptyLocation.ReplaceAllString(*text, ""))
			for _, segment := range template {
				change.Manual = change.Manual || segment.Unset || segment.RunTime
			}
			*text = template.String()
		}
		change.Manual = change.Manual || fileset.Validate(change.From) != nil
		if !entry.Settings.Flag("arg_from_previous") {
			entry.Declared.Files.Changes = append(entry.Declared.Files.Changes, change)
		}
	}
	return nil, diag.NotWarehouseWork.Gapf("a %s entry belongs in the scheduler", entry.Type)
}
