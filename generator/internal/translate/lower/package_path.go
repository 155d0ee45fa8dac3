package lower

import (
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/config"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
)

// InPackage respells a path of Kettle's machine as one of the package, if the package's paths lead there.
func InPackage(pkg *config.Package, name string) string {
	mapped, isMapped := mapPath(pkg, name)
	if !isMapped {
		return name
	}
	mapped = cleanPath(mapped)
	if inside, isInside := strings.CutPrefix(mapped, pkg.Path+"/"); isInside || pkg.Path == "." && !absolutePath.MatchString(mapped) {
		return kettle.VirtualRoot + "/" + inside
	}
	return name
}
