# A game that follows the manual. It fetches Qipan if GIT_URL is set, and otherwise finds it.
cmake_minimum_required(VERSION 3.22)
project(game C)

add_executable(game game.c)
# The test copies these two from docs/cpp.md.
if(GIT_URL)
  include(fetch.cmake)
else()
  include(find.cmake)
endif()

if(EXAMPLE)
  enable_language(CXX)
  # Too old for qipan.hpp, so the target has to raise it.
  set(CMAKE_CXX_STANDARD 11)
  add_executable(cpp_game "${EXAMPLE}")
  target_link_libraries(cpp_game PRIVATE qipan::qipan)
endif()
