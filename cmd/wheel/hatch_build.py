"""Compiles the Go programs into the wheel, for the platform that GOOS and GOARCH name."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# The programs are static, so any C library will do.
PLATFORM_TAGS = {
    ("linux", "amd64"): "manylinux_2_17_x86_64.musllinux_1_1_x86_64",
    ("linux", "arm64"): "manylinux_2_17_aarch64.musllinux_1_1_aarch64",
    ("darwin", "amd64"): "macosx_12_0_x86_64",
    ("darwin", "arm64"): "macosx_12_0_arm64",
    ("windows", "amd64"): "win_amd64",
    ("windows", "arm64"): "win_arm64",
}


class GoBuild(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        system, architecture = self.go("env", "GOOS", "GOARCH").split()
        self.programs = Path(tempfile.mkdtemp())
        self.go("build", "-trimpath", "-ldflags=-s -w", "-o", str(self.programs), "./cmd/...")
        build_data["tag"] = f"py3-none-{PLATFORM_TAGS[system, architecture]}"
        build_data["pure_python"] = False
        build_data["shared_scripts"] = {str(program): program.name for program in self.programs.iterdir()}

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        shutil.rmtree(self.programs)

    def go(self, *arguments: str) -> str:
        environment = os.environ | {"CGO_ENABLED": "0"}
        return subprocess.check_output(["go", *arguments], cwd=self.root, env=environment, text=True)
