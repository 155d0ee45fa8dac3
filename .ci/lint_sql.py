"""Runs sqlfluff on the example, and on a sample of the golden files, under the settings that ekos-gen generates.

Usage: lint_sql.py SQLFLUFF [N], where every Nth golden file is taken.
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SETTINGS = ROOT / "generator/internal/output/emit/sqlfluff.cfg"
# These must be refused, or the check is blind.
FAULTY = {
    "untidy.sql": ("SELECT a  from t\n", "CP01"),
    "unparsed.sql": ("select from where {{ kettle_now() }} (\n", "PRS"),
}


def unpack(archive: Path, folder: Path) -> None:
    pieces = re.split(r"^-- (\S+) --\n", archive.read_text("utf-8"), flags=re.MULTILINE)
    folder.mkdir(parents=True)
    for name, text in zip(pieces[1::2], pieces[2::2], strict=True):
        # Only dbt knows the tag round a snapshot, which just selects all of a model.
        if name.endswith(".sql") and not name.startswith("snapshots/"):
            (folder / Path(name).name).write_text(text, "utf-8")


def gather(project: Path, step: int) -> None:
    for kind in ("models", "tests"):
        for marked in (ROOT / "dbt_project_example" / kind).rglob("pentaho"):
            shutil.copytree(marked, project / marked.relative_to(ROOT))
    for archive in sorted((ROOT / "testdata/golden").rglob("*.txtar"))[::step]:
        unpack(archive, project / "golden" / archive.parent.name / archive.stem)
    shutil.copy(SETTINGS, project / "golden/.sqlfluff")
    for name, (text, _) in FAULTY.items():
        (project / "golden" / name).write_text(text, "utf-8")


def main(sqlfluff: str, step: str = "25") -> int:
    with tempfile.TemporaryDirectory() as folder:
        project = Path(folder)
        gather(project, int(step))
        files = sorted(file.relative_to(project) for file in project.rglob("*.sql"))
        run = subprocess.run(
            [sqlfluff, "lint", "--format", "json", "."], cwd=project, stdout=subprocess.PIPE, check=False
        )
    results = {Path(result["filepath"]): result for result in json.loads(run.stdout)}
    problems = []
    for file in files:
        result = results.get(file)
        if result is None:
            problems.append(f"{file}: skipped")
        elif file.name in FAULTY:
            if FAULTY[file.name][1] not in [violation["code"] for violation in result["violations"]]:
                problems.append(f"{file}: its fault was not found")
        elif not result["violations"] and not result["statistics"]["raw_segments"]:
            problems.append(f"{file}: not parsed")
        else:
            problems += [f"{file}:{v['start_line_no']}: {v['code']} {v['description']}" for v in result["violations"]]
    print(*problems, f"sqlfluff: {len(problems)} problems in {len(files)} files", sep="\n")
    return int(bool(problems))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
