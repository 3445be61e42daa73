"""A Slurm cluster of one node, in namespaces of its own whose only network is the loopback."""

import os
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

MOST_TASKS = 3
PATH = f"{os.environ['PATH']}:/usr/sbin:/sbin"
# Every process dies with the first one of its PID namespace.
UNSHARE = ["unshare", "--net", "--pid", "--mount-proc", "--kill-child"]
CONFIG = """\
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket={folder}/munge.socket
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
MailProg=/bin/true
MaxArraySize={most_tasks}
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=node NodeAddr=127.0.0.1 NodeHostname=localhost CPUs=3
PartitionName=all Nodes=node Default=YES
"""
# Looking up a name needs an address other than 127.0.0.1. The end of the input ends it all.
START = """
set -e
ip link set lo up
ip address add 127.0.0.2/8 dev lo
mkdir state spool
mungekey --create --keyfile="$PWD/key"
munged --force --key-file="$PWD/key" --socket="$PWD/munge.socket" --pid-file="$PWD/munge.pid" \
    --seed-file="$PWD/munge.seed" --log-file="$PWD/munge.log"
slurmctld -D &
slurmd -D -N node &
touch started
read -r
"""


def obstacle():
    """Why there can be no cluster here, if so."""
    for program in ("slurmctld", "slurmd", "sbatch", "munged", "ip", "unshare", "nsenter"):
        if not shutil.which(program, path=PATH):
            return f"{program} is not installed"
    if subprocess.run([*UNSHARE, "true"], capture_output=True).returncode != 0:
        return "namespaces cannot be made; that takes root"
    return None


@contextmanager
def cluster():
    """Gives the words that run a command on its network."""
    with tempfile.TemporaryDirectory() as folder, open(f"{folder}/log", "w") as log:
        Path(folder, "slurm.conf").write_text(CONFIG.format(folder=folder, most_tasks=MOST_TASKS))
        setting = ["env", f"PATH={PATH}", f"SLURM_CONF={folder}/slurm.conf"]
        with subprocess.Popen([*setting, *UNSHARE, "bash", "-c", START], cwd=folder,
                              stdin=subprocess.PIPE, stdout=log, stderr=log) as process:
            inside = ["nsenter", f"--net=/proc/{process.pid}/ns/net", *setting]
            for _ in range(600):
                if process.poll() is not None:
                    break
                if Path(folder, "started").exists() and subprocess.run(
                        [*inside, "sinfo", "-h", "-o", "%T"],
                        capture_output=True).stdout == b"idle\n":
                    yield inside
                    return
                time.sleep(0.1)
        raise RuntimeError(f"Slurm did not start:\n{Path(log.name).read_text()}")
