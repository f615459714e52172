# shellcheck shell=bash
# Sourced by the benchmarks: builds the tools, and gives a scratch folder and ways to measure.
# shellcheck disable=SC2034 # the variables are for the script that sources this
here=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
# shellcheck source=pipelines/setup.sh
source "$here/../../pipelines/setup.sh"
build_tools
install_packages libasm-java time
PATH=$build/bin:$PATH
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export BYTESPEC_CACHE=$work/cache
status=0

# Each command adds a line of user seconds, system seconds and peak kB to the log.
timed() { command time --append --output="$work/log" --format='%U %S %M' "$@"; }

# Sets `seconds` and `megabytes` to the sums over the log, and empties it.
read_log() {
  read -r seconds megabytes < <(awk '{ s += $1 + $2; m += $3 } END { print s, int(m / 1024) }' "$work/log")
  rm "$work/log"
}

want() {
  awk "BEGIN { exit !($1) }" || {
    echo "FAILED: $2"
    status=1
  }
}
