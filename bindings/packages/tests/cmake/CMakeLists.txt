# A game that uses Qipan: fetched if GIT_URL is set, and otherwise found.
cmake_minimum_required(VERSION 3.22)
project(game C)

if(GIT_URL)
  include(FetchContent)
  FetchContent_Declare(qipan GIT_REPOSITORY "${GIT_URL}" GIT_TAG "${GIT_TAG}")
  FetchContent_MakeAvailable(qipan)
else()
  find_package(qipan 0.1 REQUIRED)
endif()

add_executable(c_game game.c)
target_link_libraries(c_game PRIVATE qipan::qipan)
if(EXAMPLE)
  enable_language(CXX)
  # Too old for qipan.hpp, so the target has to raise it.
  set(CMAKE_CXX_STANDARD 11)
  add_executable(cpp_game "${EXAMPLE}")
  target_link_libraries(cpp_game PRIVATE qipan::qipan)
endif()
