rainshot_test(world SOURCES world_test.cpp LIBRARIES rainshot::world)
