# x86-64 Linux as old as glibc 2.28, with the compiler and the libraries that `scripts/libraries linux` prepares.
file(REAL_PATH ${CMAKE_CURRENT_LIST_DIR}/../../build/prefix/linux skerry_prefix)

set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_CXX_COMPILER ${skerry_prefix}/compiler/bin/x86_64-conda-linux-gnu-g++)
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static-libstdc++ -static-libgcc -Wl,-z,relro,-z,now")
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
# Debian's archives expect these to be part of libc, which they were not until 2.34.
set(CMAKE_CXX_STANDARD_LIBRARIES_INIT "-lpthread -ldl -lrt")

set(CMAKE_FIND_ROOT_PATH ${skerry_prefix})
set(CMAKE_PREFIX_PATH ${skerry_prefix})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(ENV{PKG_CONFIG_LIBDIR} ${skerry_prefix}/lib/pkgconfig)
