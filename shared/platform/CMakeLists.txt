# The headers here are the same on every system. posix/ implements them for Linux, and windows/ for Windows.
find_package(fmt CONFIG REQUIRED)
find_package(Threads REQUIRED)
if(WIN32)
  skerry_library(platform COLD EXCLUDE "^posix/|child_process|enet_hook|utf8_paths"
    PUBLIC skerry::core PRIVATE fmt::fmt Threads::Threads advapi32 iphlpapi user32 winmm ws2_32)
  add_library(skerry_child_process STATIC windows/child_process.cpp)
  target_link_libraries(skerry_child_process PRIVATE skerry::platform)
else()
  find_package(Boost 1.74 CONFIG REQUIRED)
  skerry_library(platform COLD EXCLUDE "^windows/|child_process|enet_hook"
    PUBLIC skerry::core PRIVATE Boost::headers fmt::fmt Threads::Threads ${CMAKE_DL_LIBS})
  # Outside the batch, Asio is linked only into the programs that use the admin socket.
  set_source_files_properties(posix/local_socket.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  # Starting a program is a target of its own, so that only the window depends on Boost.Process. The part of it that
  # is used here is header-only, and does not link Boost.Filesystem.
  add_library(skerry_child_process STATIC posix/child_process.cpp)
  target_link_libraries(skerry_child_process PRIVATE Boost::headers)
endif()
add_library(skerry::child_process ALIAS skerry_child_process)
target_link_libraries(skerry_child_process PUBLIC skerry::core PRIVATE Threads::Threads)
target_compile_options(skerry_child_process PRIVATE -O0)
