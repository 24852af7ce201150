find_package(ZLIB REQUIRED)

longtail_library(longtail_instance Chore.cpp EffectSlot.cpp Instance.cpp InstanceLoading.cpp InstanceRefreshing.cpp
    Packing.cpp SavedState.cpp UndoHistory.cpp)
target_link_libraries(longtail_instance PUBLIC longtail_effect PRIVATE ZLIB::ZLIB)
