# skerry::battle is all that runs in a tick. skerry::enemy, in defs/read, adds the loader of data files to it.
skerry_library(battle EXCLUDE ^defs/read/ PUBLIC skerry::world)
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
