# The release packages in dist/, and their tests. docs/platforms.md lists what they need.

PACKAGING := bindings/packages
ANDROID_PLATFORMS := $(if $(ANDROID_NDK_HOME),android-arm64 android-armv7 android-x64)
PLATFORMS := linux-x64 linux-arm64 windows-x64 macos ios web $(ANDROID_PLATFORMS)
# Unity has no Linux ARM64 player, and the Godot shim needs Apple's SDK to link for iOS and a
# nightly compiler for the web.
UNITY_PLATFORMS := $(filter-out linux-arm64,$(PLATFORMS))
GODOT_PLATFORMS := $(filter-out ios web,$(PLATFORMS))

CORE_BUILDS := $(addprefix build-core-,$(PLATFORMS))
SHIM_BUILDS := $(addprefix build-shim-,$(GODOT_PLATFORMS))
C_PACKAGES := $(addprefix package-c-,$(PLATFORMS))
PACKAGE_TESTS := $(addprefix test-package-,binaries c unity godot source crate)

.PHONY: package package-unity package-godot test-packages
.PHONY: $(CORE_BUILDS) $(SHIM_BUILDS) $(C_PACKAGES) $(PACKAGE_TESTS)

package: $(C_PACKAGES) package-unity package-godot
	$(if $(ANDROID_NDK_HOME),,@echo "Android was left out: set ANDROID_NDK_HOME to build it.")

$(CORE_BUILDS): build-core-%:
	$(PACKAGING)/build.sh core $*

$(SHIM_BUILDS): build-shim-%:
	$(PACKAGING)/build.sh godot $*

$(C_PACKAGES): package-c-%: build-core-%
	$(PACKAGING)/archive.sh $*

package-unity: $(addprefix build-core-,$(UNITY_PLATFORMS))
	$(PACKAGING)/unity.sh $(UNITY_PLATFORMS)

package-godot: $(SHIM_BUILDS)
	$(PACKAGING)/godot.sh $(GODOT_PLATFORMS)

test-packages: $(PACKAGE_TESTS)

test-package-binaries: package
	$(PACKAGING)/build.sh core-without-pgn linux-x64
	$(PACKAGING)/tests/binaries.sh

test-package-c: $(C_PACKAGES)
	$(PACKAGING)/tests/archives.sh

test-package-unity: package-unity
	$(PACKAGING)/tests/unity.sh

test-package-godot: package-godot
	$(PACKAGING)/tests/godot.sh

test-package-source:
	$(PACKAGING)/tests/source.sh

test-package-crate:
	cargo package --locked --allow-dirty --package qipan
