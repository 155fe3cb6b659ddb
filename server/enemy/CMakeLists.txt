# skerry::battle is all that runs in a tick. skerry::enemy, in defs/read, adds the loader of data files to it.
find_package(hwy CONFIG REQUIRED)
skerry_library(battle EXCLUDE ^defs/read/ PUBLIC skerry::world PRIVATE hwy::hwy)
# A tick is thousands of small functions, which -O2 leaves uninlined. Vectorised copies of small structs stall on
# the narrower stores just before them; the code that gains from vectors uses them by hand.
target_compile_options(skerry_battle PRIVATE $<$<CONFIG:Release>:-O3 -fno-tree-vectorize -fno-math-errno>)

# Each folder is a unity batch, so that editing the AI does not compile combat again.
set_target_properties(skerry_battle PROPERTIES UNITY_BUILD_MODE GROUP)
get_target_property(sources skerry_battle SOURCES)
foreach(source IN LISTS sources)
  string(REGEX MATCH "^(ai|combat|motion)" folder ${source})
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP battle_${folder})
endforeach()

# Highway compiles these sources once for each instruction set, by having each include itself.
set(in_lanes motion/lanes/lanes.cpp ai/geometry.cpp)
set_source_files_properties(${in_lanes} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(WIN32 AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # On Windows g++ spills AVX registers with aligned moves to a stack that it has not aligned (GCC bug 54412).
  set_source_files_properties(${in_lanes} PROPERTIES COMPILE_OPTIONS -Wa,-muse-unaligned-vector-move)
endif()
