set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                    -Wold-style-cast -Wnon-virtual-dtor -Wimplicit-fallthrough
                    # Designated initialisers name the fields that matter and leave the rest to their defaults.
                    -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # g++ 12 reports overlapping copies inside std::string that cannot happen (GCC bug 105329).
  add_compile_options(-Wno-restrict)
  # It takes a source that a unity batch includes for a header, where a file-local member type would be a fault.
  add_compile_options($<$<BOOL:${CMAKE_UNITY_BUILD}>:-Wno-subobject-linkage>)
endif()
if(SKERRY_WERROR)
  add_compile_options(-Werror)
endif()
if(SKERRY_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()
if(SKERRY_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
if(SKERRY_VALIDATE)
  add_compile_definitions(SKERRY_VALIDATE _GLIBCXX_ASSERTIONS)
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND NOT CMAKE_UNITY_BUILD)
  set(SKERRY_PRECOMPILE ON)
endif()
# With paths relative to the checkout, one compiler cache serves every checkout on the machine.
add_compile_options(-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
find_program(CCACHE ccache)
# A precompiled header names its own checkout, and so cannot be shared.
if(CCACHE AND NOT SKERRY_PRECOMPILE AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 ${CCACHE})
endif()
# Some thirty programs and tests are linked again after most edits, which takes the usual linker ten seconds.
if(NOT CMAKE_CROSSCOMPILING)
  include(CheckLinkerFlag)
  check_linker_flag(CXX -fuse-ld=mold HAS_MOLD)
endif()
if(HAS_MOLD)
  add_link_options(-fuse-ld=mold)
endif()
