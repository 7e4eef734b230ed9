#!/bin/bash
# Installed as rookjudge-slurm. Runs a grading as a Slurm job array, and merges its shards.
set -euo pipefail

usage() {
    cat <<'EOF'
Usage: rookjudge-slurm [OPTION...] grade|verify|eval ARGUMENT...

Submits the run as a job array, waits, and reports as rookjudge itself would.
A task that is requeued resumes, and so does the same command given again.

Options:
  --shards N   the number of tasks (default: 4)
  --dir DIR    for the shards and logs; every node has to see it
               (default: one for this command, under rookjudge-shards)
  --detach     do not wait; one more job merges, into DIR/report.txt
  -h, --help   show this help
Any other option, such as --partition=short, goes to sbatch.

Example:
  rookjudge-slurm --shards 20 -c4 grade lab.yaml --class lab.zip -o grades.csv
EOF
}

refuse() {
    echo "rookjudge-slurm: $1" >&2
    exit "${2:-2}"
}

shards=4 folder='' detaches='' for_sbatch=() for_tasks=() for_report=() for_results=()
while [[ $# -gt 0 && $1 != grade && $1 != verify && $1 != eval ]]; do
    case $1 in
    --shards=* | --dir=*) set -- "${1%%=*}" "${1#*=}" "${@:2}" && continue ;;
    --shards) shards=${2-} && shift $(($# > 1)) ;;
    --dir) folder=${2-} && shift $(($# > 1)) ;;
    --detach) detaches=yes ;;
    -J | --job-name) for_sbatch+=("$1" "${2-}") && shift $(($# > 1)) ;;
    -h | --help) usage && exit ;;
    *) for_sbatch+=("$1") ;;
    esac
    shift
done
[[ $# -gt 1 ]] || refuse 'name the command, grade, verify or eval, and its suite; see --help'
[[ $shards =~ ^[1-9][0-9]{0,5}$ ]] || refuse "--shards should be a number above zero, not \"$shards\""

# The merge comes last, so its files are checked before hours are spent.
check_file() {
    case $1 in
    -o | --output | --results) [[ -w $(dirname -- "$2") ]] || refuse "cannot write $2" ;;
    --baseline | --gradebook) [[ -r $2 ]] || refuse "cannot read $2" ;;
    esac
}

while [[ $# -gt 0 ]]; do
    case $1 in
    --) break ;;
    -h | --help) usage && exit ;;
    --shard | --shard=* | --resume | --resume=*) refuse "leave out ${1%%=*}, which each task gets by itself" ;;
    --shards | --shards=* | --dir | --dir=* | --detach) refuse "${1%%=*} goes before \"${for_tasks[0]}\"" ;;
    --results=* | --output=* | --format=* | --feedback=* | --baseline=* | --gradebook=* | --grade-column=*)
        set -- "${1%%=*}" "${1#*=}" "${@:2}" && continue
        ;;
    -o?*) set -- -o "${1#-o}" "${@:2}" && continue ;;
    -o | --output | --format | --feedback | --baseline | --gradebook | --grade-column)
        [[ $# -gt 1 ]] || refuse "$1 needs a value"
        check_file "$1" "$2"
        for_report+=("$1" "$2") && shift
        ;;
    --results)
        [[ $# -gt 1 ]] || refuse "$1 needs a value"
        check_file "$1" "$2"
        for_results+=("$1" "$2") && shift
        ;;
    *) for_tasks+=("$1") ;;
    esac
    shift
done

beside=$(dirname "$(readlink -f "$0")")/rookjudge
[[ -x $beside ]] || beside=rookjudge
program=$(command -v "${ROOKJUDGE:-$beside}") || refuse 'rookjudge is not installed' 3
command -v sbatch >/dev/null || refuse 'sbatch was not found; is Slurm installed here?' 3
"$program" "${for_tasks[@]}" --help >/dev/null # these two only check the options
"$program" report "${for_report[@]}" --help >/dev/null
[[ $folder ]] || folder=rookjudge-shards/$(printf '%s\0' "${for_tasks[@]}" "$@" | cksum | cut -d ' ' -f 1)
mkdir -p -- "$folder" || refuse "cannot make the folder \"$folder\""
folder=$(readlink -f -- "$folder")
rm -f -- "$folder"/*-of-"$shards".log

# Shards may be left from another run, so only those count that a task of this one has reported on.
reports=$(mktemp -d -- "$folder/reports-XXXXXX")

# Each job is this function with the settings above it, so nothing needs quoting by hand.
write_job() {
    {
        echo '#!/bin/bash'
        declare -p program folder reports shards for_tasks after_options for_report for_results
        declare -f "$1"
        echo "$1"
    } >"$folder/$1.sh"
}
# shellcheck disable=SC2034 # It is read in the job.
after_options=("$@")

# Wrong answers are no failure of the task. One that was killed alone is put back in the queue; the
# pause lets a scancel reach this shell first.
# shellcheck disable=SC2317
task() {
    local number=$SLURM_ARRAY_TASK_ID status=0
    "$program" "${for_tasks[@]}" --shard "$number/$shards" --resume "$folder/$number-of-$shards.jsonl" \
        "${after_options[@]}" >"$reports/$number" || status=$?
    if ((status > 128 && ${SLURM_RESTART_COUNT:-0} < 3)); then
        sleep 2
        scontrol requeue "${SLURM_ARRAY_JOB_ID}_$number" && sleep 60
    fi
    return $((status == 1 ? 0 : status))
}

merge() {
    shopt -s nullglob
    local logs=("$folder"/*-of-"$shards".log) parts=() unfinished=() number
    awk '!/: going on from / && !seen[$0]++' "${logs[@]}" </dev/null >&2
    for ((number = 1; number <= shards; number++)); do
        parts+=("$folder/$number-of-$shards.jsonl")
        [[ -s $reports/$number ]] || unfinished+=("$number/$shards")
    done
    rm -rf -- "$reports"
    if [[ ${#unfinished[@]} -gt 0 ]]; then
        echo "rookjudge-slurm: nothing is reported, as these shards did not finish: ${unfinished[*]}" >&2
        echo "Give the same command again to go on, or delete $folder to start afresh." >&2
        return 3
    fi
    # That file needs the samples too, so eval writes it, with nothing left to run.
    if [[ ${#for_results[@]} -gt 0 ]] && "$program" report -o "$folder/all.jsonl" -- "${parts[@]}" >/dev/null; then
        "$program" "${for_tasks[@]}" --resume "$folder/all.jsonl" "${for_results[@]}" \
            "${after_options[@]}" >/dev/null || return
    fi
    "$program" report "${for_report[@]}" -- "${parts[@]}"
}

submit() {
    sbatch --parsable --job-name=rookjudge --open-mode=append "${for_sbatch[@]}" "$@"
}

give_up() {
    rm -rf -- "$reports"
    refuse 'sbatch refused the job' 3
}

write_job task
array=(--array="1-$shards" --requeue --output="${folder//%/%%}/%a-of-$shards.log")
if [[ $detaches ]]; then
    write_job merge
    job=$(submit "${array[@]}" "$folder/task.sh") || give_up
    merger=$(submit --dependency="afterany:${job%%;*}" --open-mode=truncate \
        --output="${folder//%/%%}/report.txt" "$folder/merge.sh") || refuse 'sbatch refused the merging job' 3
    echo "Job ${job%%;*} grades. Then job ${merger%%;*} writes $folder/report.txt."
    exit
fi

echo "rookjudge-slurm: waiting for $shards tasks; their files are in $folder" >&2
worst=0 status=0
job=$(submit --wait "${array[@]}" "$folder/task.sh") || worst=$?
[[ $job ]] || give_up
merge || status=$?
exit $((worst == 2 ? 2 : status))
