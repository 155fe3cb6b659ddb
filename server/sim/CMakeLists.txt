# It reads the content's structs, which are headers, and links nothing of their loader.
skerry_library(sim PUBLIC skerry::world)
# A tick is thousands of small functions, which -O2 leaves uninlined. Vectorised copies of small structs stall on
# the narrower stores just before them; the code that gains from vectors uses them by hand.
target_compile_options(skerry_sim PRIVATE $<$<CONFIG:Release>:-O3 -fno-tree-vectorize -fno-math-errno>)
