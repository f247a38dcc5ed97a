#!/bin/sh
# Builds a release archive for each system into dist/.
set -eu
version=$1
cd "$(dirname "$0")/.."
rm -rf dist
for target in linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64; do
	os=${target%/*} arch=${target#*/}
	name=nfa-lsp-$version-$os-$arch
	mkdir -p "dist/$name"
	CGO_ENABLED=0 GOOS=$os GOARCH=$arch go build -trimpath -ldflags "-s -w -X main.version=$version" -o "dist/$name/" ./cmd/nfa-lsp
	git ls-files README.md CHANGELOG.md LICENSE docs examples editors/nvim | grep -v '_test\.\|/testdata/' | tar -cf - -T - | tar -xf - -C "dist/$name"
	# The libraries' licences ask to be passed on with the binary.
	go run ./scripts/notices "$os" "$arch" >"dist/$name/THIRD-PARTY-LICENSES"
	if [ "$os" = windows ]; then
		(cd dist && zip -qr "$name.zip" "$name")
	else
		tar -czf "dist/$name.tar.gz" -C dist "$name"
	fi
	rm -r "dist/$name"
done
ls dist
