# What every build for Windows needs, whether it is made there or cross-compiled.
if(MSVC)
  message(FATAL_ERROR "Skerry uses GCC's vector extensions, so on Windows it is built with MinGW-w64.")
endif()
enable_language(RC)

add_compile_definitions(_WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN NOMINMAX SDL_MAIN_HANDLED
                        # A completion port would keep the game's socket, which Asio only borrows to wait on.
                        BOOST_ASIO_DISABLE_IOCP)
# An unoptimised unity batch has more sections than an ordinary object file can hold.
add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wa,-mbig-obj>)
# The main thread gets the stack that it has on Linux.
add_link_options(LINKER:--stack,8388608)
string(APPEND CMAKE_CXX_STANDARD_LIBRARIES " -liphlpapi -lmswsock -lwinmm -lws2_32")

# The manifest makes UTF-8 the code page, so that arguments and narrow file names are as they are on Linux.
set(SKERRY_PROGRAM_SOURCES ${PROJECT_BINARY_DIR}/resources.rc)
configure_file(${PROJECT_SOURCE_DIR}/packaging/windows/resources.rc.in ${SKERRY_PROGRAM_SOURCES} @ONLY)

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  set(wrapped _ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)
  add_library(skerry_utf8_paths OBJECT ${PROJECT_SOURCE_DIR}/shared/platform/windows/utf8_paths.cpp)
  target_compile_definitions(skerry_utf8_paths PRIVATE SKERRY_WRAPPED_SYMBOL="${wrapped}")
  list(APPEND SKERRY_PROGRAM_SOURCES $<TARGET_OBJECTS:skerry_utf8_paths>)
  add_link_options(LINKER:--wrap=${wrapped})
endif()

if(NOT CMAKE_CROSSCOMPILING)
  include(${CMAKE_CURRENT_LIST_DIR}/windows-libraries.cmake)
endif()
