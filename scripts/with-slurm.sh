#!/bin/sh
# Runs a command beside a Slurm of one node. The daemons have their own key, ports
# and files, in a network that has only this machine, and end with the command.
set -eu
if [ "$(id -u)" != 0 ]; then
	echo "with-slurm: slurmd must run as root." >&2
	exit 1
fi
if [ -z "${WITH_SLURM_ISOLATED:-}" ]; then
	go mod download # No module can be fetched from inside.
	WITH_SLURM_ISOLATED=1 exec unshare --net --uts sh "$0" "$@"
fi
ip link set lo up
# With no address but 127.0.0.1, the C library resolves none for Slurm.
ip address add 127.0.0.2/8 dev lo
hostname localhost

state=$(mktemp -d)
daemons=
# shellcheck disable=SC2086 # It is a list.
trap 'kill $daemons 2>/dev/null; wait; rm -rf "$state"' EXIT
trap 'exit 1' INT TERM
export SLURM_CONF="$state/slurm.conf"
mkdir "$state/controller" "$state/node"
cat >"$SLURM_CONF" <<CONF
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
AuthInfo=socket=$state/munge.socket
SlurmUser=root
StateSaveLocation=$state/controller
SlurmdSpoolDir=$state/node
SlurmctldPidFile=$state/slurmctld.pid
SlurmdPidFile=$state/slurmd.pid
MailProg=/bin/true
MpiDefault=none
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
JobAcctGatherType=jobacct_gather/linux
JobAcctGatherFrequency=task=1
JobAcctGatherParams=OverMemoryKill
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=4 RealMemory=8192
PartitionName=test Nodes=localhost Default=YES
CONF

start() {
	"$@" >>"$state/log" 2>&1 &
	daemons="$daemons $!"
}

await() {
	for _ in $(seq 150); do
		eval "$1" && return
		sleep 0.2
	done
	cat "$state/log" >&2
	echo "with-slurm: waited in vain for: $1" >&2
	exit 1
}

mungekey --create --keyfile "$state/munge.key"
start munged --foreground --force --key-file "$state/munge.key" --socket "$state/munge.socket" --pid-file "$state/munged.pid" --seed-file "$state/munged.seed"
await '[ -S "$state/munge.socket" ]'
start slurmctld -D
start slurmd -D
await '[ "$(sinfo --noheader --format %t 2>/dev/null)" = idle ]'
"$@"
