"""This module advises on how to get the sandbox working on the user's own system."""

import shutil
import sys
from pathlib import Path

_INSTALLERS = {
    "apt": "sudo apt install bubblewrap",
    "dnf": "sudo dnf install bubblewrap",
    "pacman": "sudo pacman -S bubblewrap",
    "zypper": "sudo zypper install bubblewrap",
}
_APPARMOR_SWITCH = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")
_SIGNS_OF_A_CONTAINER = (Path("/.dockerenv"), Path("/run/.containerenv"))


def for_missing_bubblewrap() -> str:
    """Return advice on how to get bubblewrap, or on how to get Linux on another system."""
    if sys.platform != "linux":
        way = "WSL (wsl --install)" if sys.platform == "win32" else "a Linux virtual machine"
        return f"It works on Linux only: run karty in {way}, with bubblewrap installed."
    commands = [command for tool, command in _INSTALLERS.items() if shutil.which(tool)]
    return f"It needs bubblewrap, 0.8 or later. Install it{f': {commands[0]}' if commands else '.'}"


def for_failing_bubblewrap(program: str, error_message: str) -> str:
    """Return advice for the bubblewrap at the path `program`, which failed with this message."""
    failure = f"bubblewrap does not work here ({error_message})."
    if "Unknown option" in error_message:
        return f"{failure} It is too old: install version 0.8 or later, or upgrade the system."
    if any(sign.exists() for sign in _SIGNS_OF_A_CONTAINER):
        return f"{failure} This container forbids user namespaces. Run karty outside it."
    if _APPARMOR_SWITCH.is_file() and _APPARMOR_SWITCH.read_text().strip() == "1":
        profile = f"abi <abi/4.0>, profile bwrap {program} flags=(unconfined) {{ userns, }}"
        return (
            f"{failure} AppArmor blocks its user namespaces, as on Ubuntu 24.04. Allow them:\n"
            f"  echo '{profile}' | sudo tee /etc/apparmor.d/bwrap\n"
            "  sudo apparmor_parser -r /etc/apparmor.d/bwrap"
        )
    return f"{failure} Allow user namespaces: sudo sysctl -w user.max_user_namespaces=15000"
