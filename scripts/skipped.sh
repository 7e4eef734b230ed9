#!/bin/sh
# skipped.sh TAP_FILE: counts the tests that skipped themselves, and gives their reasons.
set -eu

# One that a filter leaves out is listed too, but with Criterion's own reason.
reasons=$(sed -n '/# SKIP test was skipped/d; s/.*# SKIP //p' "$1")
echo "Skipped: $(printf '%s' "$reasons" | grep -c '' || true)"
[ -z "$reasons" ] || echo "$reasons" | sort | uniq -c
