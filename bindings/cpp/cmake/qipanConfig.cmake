# What find_package(qipan) reads in a release archive, wherever that is unpacked.
if(TARGET qipan::qipan)
  return()
endif()
include("${CMAKE_CURRENT_LIST_DIR}/qipanImport.cmake")

if(DEFINED QIPAN_SHARED_LIBS)
  set(_qipan_shared "${QIPAN_SHARED_LIBS}")
else()
  set(_qipan_shared "${BUILD_SHARED_LIBS}")
endif()
get_filename_component(_qipan_root "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
_qipan_files("${_qipan_shared}" "${_qipan_root}/lib" "${_qipan_root}/bin" _qipan_library _qipan_implib)

if(EXISTS "${_qipan_library}")
  _qipan_import("${_qipan_shared}" "${_qipan_root}/include" "${_qipan_library}" "${_qipan_implib}")
else()
  set(qipan_FOUND FALSE)
  set(qipan_NOT_FOUND_MESSAGE
      "${_qipan_library} is missing. Check the archive's platform, and QIPAN_SHARED_LIBS.")
endif()
