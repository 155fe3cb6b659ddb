# Builds for Windows x64 on Debian, with the libraries that `scripts/libraries windows` has made.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
# Only the posix flavour of the compiler has std::thread.
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
# GNU ar and ld take minutes over the tens of thousands of sections that unity batches have. This compiler ignores
# -fuse-ld, so a specs file names the linker.
set(CMAKE_AR /usr/bin/llvm-ar-19)
set(CMAKE_RANLIB /usr/bin/llvm-ranlib-19)
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static -fno-use-linker-plugin -specs=\"${CMAKE_CURRENT_LIST_DIR}/lld.specs\"")

# ENet and libnatpmp come from a prefix that the builder names. The fallback has only their headers, with which every
# source compiles.
file(REAL_PATH ${CMAKE_CURRENT_LIST_DIR}/../../build/prefix/windows skerry_prefix)
set(skerry_named_prefix ${skerry_prefix}-headers)
if(NOT "$ENV{SKERRY_WINDOWS_PREFIX}" STREQUAL "")
  file(REAL_PATH $ENV{SKERRY_WINDOWS_PREFIX} skerry_named_prefix)
endif()

set(CMAKE_PREFIX_PATH ${skerry_prefix} ${skerry_named_prefix})
set(CMAKE_FIND_ROOT_PATH ${CMAKE_PREFIX_PATH} /usr/x86_64-w64-mingw32)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(ENV{PKG_CONFIG_LIBDIR} ${skerry_prefix}/lib/pkgconfig:${skerry_named_prefix}/lib/pkgconfig)
