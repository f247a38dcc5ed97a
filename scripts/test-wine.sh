#!/bin/sh
# Runs tests of the Windows build under Wine, in a Wine prefix that lasts only as long as they do.
set -eu
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
export WINEPREFIX="$scratch/prefix" WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' LC_ALL=C.UTF-8
trap 'wineserver --kill || true; rm -rf "$scratch"' EXIT # That ends the processes of this prefix only.
trap 'exit 1' INT TERM
# Started by a test, Wine's services would keep its output open.
mkdir "$WINEPREFIX"
wineserver --persistent
wine wineboot --init >"$scratch/log" 2>&1 || { cat "$scratch/log" >&2; exit 1; }

# Wine 8 lacks two things that Go uses. For ProcessPrng, an older function does the same.
printf 'LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$scratch/prng.def"
x86_64-w64-mingw32-ld --shared --entry 0 -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll" "$scratch/prng.def"
# And os.RemoveAll, with which tests clean up, must delete as it does on older Windows.
printf 'package windows\nfunc init() { TestDeleteatFallback = true }\n' >"$scratch/wine.go"
printf '{"Replace": {"%s/src/internal/syscall/windows/wine_windows.go": "%s/wine.go"}}' "$(go env GOROOT)" "$scratch" >"$scratch/overlay.json"

export GOOS=windows GOARCH=amd64 CGO_ENABLED=0
run() { go test -count=1 -timeout 5m -overlay "$scratch/overlay.json" -exec wine "$@"; }
run ./process ./lsp/watch ./lsp/mapper ./lsp/settings ./source
run ./clingo -run SplitCommand
run ./cmd/nfa-lsp -run 'FmtPrints|Escaping|^TestCheck$'

clingo=$scratch/clingo
if ! CONDA_OVERRIDE_WIN=10 micromamba create --quiet --yes --prefix "$clingo" --platform win-64 --override-channels --channel conda-forge clingo; then
	echo "test-wine: the tests passed. conda-forge's clingo for Windows could not be had, so nothing was solved." >&2
	exit 0
fi
program=$(find "$clingo" -name clingo.exe | head -n 1)
WINEPATH=$(winepath --windows "$clingo") go run -exec wine ./cmd/nfa-lsp doctor --clingo "$(winepath --windows "$program")"
