#!/bin/sh
# Gets the named programs, unless PATH has them in a version that will do.
# conda-forge comes first, because it installs into .tools/ and needs no root.
# Put .tools/bin first on PATH, as the Makefile does.
set -eu
tools="$(cd "$(dirname "$0")/.." && pwd)/.tools"
PATH="$tools/bin:$PATH"

# Each row: name, program, a pattern for its --version, and the package on
# conda-forge, in Homebrew and in Debian. A dash stands for none, and commas join several.
table='
clingo              clingo              version.5\.([4-9]|[1-9][0-9]) clingo              clingo              gringo
clingo-5.8          clingo              version.5\.([8-9]|[1-9][0-9]) clingo=5.8          clingo              -
clingo-5.4          clingo-5.4/clingo   version.5\.4                  clingo=5.4          -                   -
nvim                nvim                NVIM.v(0\.1[1-9]|[1-9])       nvim                neovim              -
node                node                ^v[2-9][0-9]                  nodejs=22           node                -
code-server         code-server         -                             code-server         -                   -
chromium            chromium            -                             -                   chromium            chromium
graphviz            dot                 -                             graphviz            graphviz            graphviz
openfst             fstcompile          -                             openfst             openfst             libfst-tools
cadical             cadical             -                             cadical             cadical             cadical
zip                 zip                 -                             zip                 zip                 zip
golangci-lint       golangci-lint       -                             golangci-lint       golangci-lint       -
lua-language-server lua-language-server -                             lua-language-server lua-language-server -
selene              selene              -                             selene              selene              -
wine                wine                -                             -                   -                   wine,wine64
mingw               x86_64-w64-mingw32-ld -                           -                   -                   binutils-mingw-w64-x86-64
slurm               /usr/sbin/slurmd    -                             -                   -                   slurmd,slurmctld,slurm-client,munge,iproute2
'

has() { command -v "$1" >/dev/null 2>&1; }

usable() {
	path=$(command -v "$program" || command -v "$tools/bin/$program") || return 1
	[ "$pattern" = - ] || "$path" --version 2>&1 | grep -Eq "$pattern"
}

from_conda() {
	[ "$conda" != - ] || return 1
	manager=$(command -v micromamba || command -v mamba || command -v conda) || return 1
	"$manager" create --quiet --yes --prefix "$tools/$name" --override-channels --channel conda-forge "$conda" >&2 || return 1
	mkdir -p "$(dirname "$tools/bin/$program")"
	ln -sf "$tools/$name/bin/$(basename "$program")" "$tools/bin/$program"
	case $name in
	node) ln -sf "$tools/node/bin/npm" "$tools/node/bin/npx" "$tools/bin/" ;;
	openfst) ln -sf "$tools"/openfst/bin/fst* "$tools/bin/" ;;
	esac
}

from_brew() { [ "$brew" != - ] && has brew && brew install "$brew"; }

from_apt() {
	[ "$debian" != - ] && has apt-get || return 1
	sudo=sudo
	[ "$(id -u)" != 0 ] || sudo=
	$sudo apt-get update -qq && $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends $(echo "$debian" | tr , " ")
}

for wanted in "$@"; do
	read -r name program pattern conda brew debian <<-ROW
		$(printf '%s\n' "$table" | grep "^$wanted ")
	ROW
	if [ -z "$name" ]; then
		echo "install-tools: no program is called $wanted" >&2
		exit 2
	fi
	usable && continue
	echo "Installing $name" >&2
	if ! { from_conda || from_brew || from_apt; } || ! usable; then
		echo "install-tools: could not get $name. Put it on PATH, or install micromamba, which can get it from conda-forge." >&2
		exit 1
	fi
done
