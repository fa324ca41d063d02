# cmake -DROOT=DIR -DSYSTEM=NAME -DVERSION=X.Y.Z -P describe.cmake
# Writes the files by which CMake and pkg-config find a release archive.
cmake_minimum_required(VERSION 3.22)
include(CMakePackageConfigHelpers)
include("${CMAKE_CURRENT_LIST_DIR}/qipanImport.cmake")

file(COPY "${CMAKE_CURRENT_LIST_DIR}/qipanConfig.cmake" "${CMAKE_CURRENT_LIST_DIR}/qipanImport.cmake"
     DESTINATION "${ROOT}/lib/cmake/qipan")
write_basic_package_version_file("${ROOT}/lib/cmake/qipan/qipanConfigVersion.cmake"
                                 VERSION "${VERSION}" COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)

_qipan_system_libraries("${SYSTEM}" flags)
list(TRANSFORM flags PREPEND -l REGEX "^[^-]")
list(JOIN flags " " PRIVATE_LIBS)
configure_file("${CMAKE_CURRENT_LIST_DIR}/qipan.pc.in" "${ROOT}/lib/pkgconfig/qipan.pc" @ONLY)
