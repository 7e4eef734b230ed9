# Bash completion for rookjudge.
# shellcheck shell=bash

_rookjudge_options() {
    local reporting='--format --output --baseline' selecting='--case --fail-fast'
    local running='--encoding --include --jobs --limit --sanitize --reuse-process --compiler --flags --no-cache --sandbox'
    local candidates='--submission --check --tolerance'
    local class='--feedback --student --adjust --gradebook --grade-column --keep-grades'
    case $1 in
    grade) echo "$reporting $selecting $running $candidates $class --class --unpack --watch --resume --shard" ;;
    verify) echo "$reporting $selecting $running $candidates --resume --shard" ;;
    compare) echo "$reporting $selecting $running $candidates --budget --sizes" ;;
    stress) echo "--format --output $running $candidates --budget --seed --reference --generator --save" ;;
    audit) echo "--format --output $running --budget --seed --reference --generator --save" ;;
    eval) echo "$reporting $selecting $running --resume --shard --k --results" ;;
    new) echo --function --encoding ;;
    report) echo "$reporting $class --encoding" ;;
    handout) echo --output --limit --sandbox ;;
    autograder) echo --output --limit --sandbox --encoding ;;
    esac
    echo --help
}

_rookjudge() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} choices
    # Bash makes three words of --format=json.
    if [[ $word == = ]]; then
        word=''
    elif [[ $before == = ]]; then
        before=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    # And five of --limit time=1s,memory, of which it completes the last.
    local earlier=''
    if [[ $word == *,* && " ${COMP_WORDS[*]:0:COMP_CWORD}" == *' --limit '* && $before != --* ]]; then
        before=--limit earlier=${word%,*}, word=${word##*,}
    fi
    case $before in
    --format) choices='text json junit tap csv markdown html gradescope jsonl' ;;
    --encoding) choices='CP437 CP850 CP866 CP932 CP949 CP1250 CP1251 CP1252 GBK BIG5' ;;
    --check) choices='tokens lines exact contains regex unordered unordered-deep' ;;
    --sandbox) choices='auto namespaces landlock none' ;;
    --limit) choices='time= memory= output= wall= processes= compile_time= compile_memory= checker_time= checker_memory=' ;;
    --compiler | --flags) choices='c= cpp= java= javascript= python= rust= go=' ;;
    *)
        if ((COMP_CWORD == 1)); then
            choices='grade verify compare stress audit eval new report handout autograder doctor --help --version'
        elif [[ $word == -* ]]; then
            choices=$(_rookjudge_options "${COMP_WORDS[1]}")
        fi
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -P "$earlier" -W "${choices-}" -- "$word")
    [[ ${choices-} != *= ]] || compopt -o nospace 2>/dev/null || true
}

complete -o default -F _rookjudge rookjudge
