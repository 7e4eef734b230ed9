#!/bin/sh
# slurm_cluster.sh SCRIPT: runs a script beside a two-node Slurm, whose files go in ./slurm.
# It needs root. The daemons see only a loopback of their own, and end with the script.
set -eu
if [ $$ -ne 1 ]; then
    exec unshare --net --mount --uts --pid --fork --kill-child --mount-proc "$0" "$@"
fi

PATH=$PATH:/usr/sbin
home=$PWD/slurm
mkdir -p "$home/state" "$home/spool.n1" "$home/spool.n2"
ip link set lo up
ip address add 127.0.0.2/8 dev lo # with 127.0.0.1 alone, Slurm's look-ups fail
mount -t tmpfs -o ro none /sys/fs/cgroup # so that nothing uses the machine's control groups
hostname localhost

echo CgroupPlugin=cgroup/v1 >"$home/cgroup.conf"
cat >"$home/slurm.conf" <<EOF
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$home/munge.sock,cred_expire=5
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
JobAcctGatherType=jobacct_gather/none
MpiDefault=none
StateSaveLocation=$home/state
SlurmdSpoolDir=$home/spool.%n
SlurmctldPidFile=$home/controller.pid
SlurmdPidFile=$home/%n.pid
SlurmctldLogFile=$home/controller.log
SlurmdLogFile=$home/%n.log
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
NodeName=n1 NodeHostname=localhost NodeAddr=127.0.0.1 Port=17001 CPUs=1
NodeName=n2 NodeHostname=localhost NodeAddr=127.0.0.1 Port=17002 CPUs=1
PartitionName=p Nodes=ALL Default=YES State=UP
EOF
export SLURM_CONF="$home/slurm.conf"

(umask 077 && head -c 128 /dev/urandom >"$home/munge.key")
munged -f --key-file="$home/munge.key" --socket="$home/munge.sock" --pid-file="$home/munge.pid" \
    --log-file="$home/munge.log" --seed-file="$home/munge.seed" 2>"$home/munge.err"
slurmctld
slurmd -N n1
slurmd -N n2
timeout 60 sh -c 'until sinfo -h -o "%D %t" | grep -qx "2 idle"; do sleep 0.2; done'
timeout 180 sh "$1"
