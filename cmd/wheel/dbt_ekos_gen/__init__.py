"""Has dbt run ekos-gen before it reads a project. dbt imports every module whose name starts with dbt_."""

import os
import subprocess
from importlib import metadata
from pathlib import Path

from dbt.flags import get_flags
from dbt.plugins.manager import dbtPlugin
from dbt_common.events.functions import fire_event
from dbt_common.events.types import Note
from dbt_common.exceptions import DbtRuntimeError

LEFT_ALONE = {"clean", "debug", "deps", "init"}


def program() -> str:
    """The ekos-gen of this wheel, whose folder need not be on PATH."""
    files = metadata.files("ekos-gen") or []
    return next(str(file.locate()) for file in files if file.name in ("ekos-gen", "ekos-gen.exe"))


class Regenerate(dbtPlugin):
    def initialize(self) -> None:
        flags = get_flags()  # type: ignore[no-untyped-call]
        project = Path(flags.PROJECT_DIR).absolute()
        skipped = os.environ.get("EKOS_GEN_SKIP", "").lower() not in ("", "0", "false")
        if skipped or flags.WHICH in LEFT_ALONE or not (project / "pentaho_sources.yml").exists():
            return
        run = subprocess.run(
            [program(), "hook", "dbt", "--project-dir", str(project)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
        if run.returncode != 0:
            raise DbtRuntimeError(f"ekos-gen failed; EKOS_GEN_SKIP=1 runs dbt without it.\n{run.stdout.rstrip()}")
        for line in run.stdout.splitlines():
            fire_event(Note(msg=f"ekos-gen: {line}"))


plugins = [Regenerate]
