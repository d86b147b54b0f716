"""The check-up's button, which puts right all that the install once set up, and then restarts the Pi.

The table may only start companion-mend.service. It passes nothing on, so no phone can steer what root does.
"""

import sys
from functools import partial

from companion.base.refusals import Refusal
from companion.base.text import Phrase
from companion.errors import CompanionError
from companion.pi import installer, layout, power
from companion.pi.changes import Changes
from companion.pi.system import System


def is_mending(system: System) -> bool:
    return system.run("systemctl", "is-active", layout.MEND_SERVICE).status == 0


def ask_to_mend(system: System) -> None:
    """The table's part. It returns once the service has begun."""
    if not power.can_power_off():
        raise Refusal("cannot_mend")
    if system.exists(layout.CARD_RUN):
        raise Refusal("still_installing")
    result = system.run("systemctl", "--no-ask-password", "start", layout.MEND_SERVICE)
    if result.status:
        raise CompanionError(Phrase("error.mend.refused", cause=result.cause))


def mend(system: System) -> None:
    """The service's part. The restart brings in new groups and boot settings, and starts what had stopped."""
    changes = Changes(system, say=partial(print, flush=True))
    with changes.as_one_job():
        changes.run("apt-get", "clean")
        installer.install(changes, installer.check_machine(system), installer.Wishes(None, unattended=True))
        if record := layout.read_record(system):
            changes.run("chown", "--recursive", "--no-dereference", f"{record.user}:", layout.DATA)
            changes.run("runuser", "--user", record.user, "--", "chmod", "--recursive", "u+rwX", layout.DATA)
    system.run("systemctl", "reboot")


if __name__ == "__main__":
    try:
        mend(System())
    except CompanionError as error:
        sys.exit(str(error))
