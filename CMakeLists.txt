# Builds Qipan with Cargo and gives the target qipan::qipan. See docs/cpp.md.
cmake_minimum_required(VERSION 3.22)
project(qipan LANGUAGES NONE)
include(bindings/cpp/cmake/qipanImport.cmake)

option(QIPAN_SHARED_LIBS "Link Qipan as a shared library" ${BUILD_SHARED_LIBS})
set(QIPAN_FEATURES "pgn;engine" CACHE STRING "The Cargo features to build")
set(QIPAN_RUST_TARGET "" CACHE STRING "Rust's name for the target, if that is not Rust's host")

find_program(QIPAN_CARGO cargo HINTS ENV CARGO_HOME "$ENV{HOME}/.cargo" PATH_SUFFIXES bin
             NO_CMAKE_FIND_ROOT_PATH)
if(NOT QIPAN_CARGO)
  message(FATAL_ERROR "Building Qipan needs Rust's cargo. Install it, or use find_package(qipan) "
                      "on a release archive, which needs no Rust.")
endif()
if(CMAKE_CROSSCOMPILING AND NOT QIPAN_RUST_TARGET)
  message(FATAL_ERROR "To cross-compile Qipan, set QIPAN_RUST_TARGET, such as to aarch64-apple-ios.")
endif()

list(JOIN QIPAN_FEATURES "," features)
set(arguments --no-default-features "--features=${features}")
set(built "${PROJECT_BINARY_DIR}/cargo/release")
if(QIPAN_RUST_TARGET)
  list(APPEND arguments "--target=${QIPAN_RUST_TARGET}")
  set(built "${PROJECT_BINARY_DIR}/cargo/${QIPAN_RUST_TARGET}/release")
endif()

if(NOT QIPAN_SHARED_LIBS)
  list(APPEND arguments --crate-type=staticlib)
elseif(WIN32)
  list(APPEND arguments --crate-type=cdylib)
elseif(APPLE)
  list(APPEND arguments --crate-type=cdylib -- -Clink-arg=-Wl,-install_name,@rpath/libqipan.dylib)
else()
  list(APPEND arguments --crate-type=cdylib -- -Clink-arg=-Wl,-soname,libqipan.so)
endif()

_qipan_files("${QIPAN_SHARED_LIBS}" "${built}" "${built}" library import_library)
# Cargo knows what is stale, so it runs in every build. A debug game still gets optimised rules.
add_custom_target(qipan-cargo
  COMMAND "${QIPAN_CARGO}" rustc --release --locked "--target-dir=${PROJECT_BINARY_DIR}/cargo"
          ${arguments}
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  BYPRODUCTS "${library}" ${import_library}
  USES_TERMINAL VERBATIM)

_qipan_import("${QIPAN_SHARED_LIBS}" "${PROJECT_SOURCE_DIR}/include" "${library}" "${import_library}")
add_dependencies(qipan::qipan qipan-cargo)
