skerry_tests(world skerry::world)
