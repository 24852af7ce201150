find_package(ZLIB REQUIRED)

longtail_library(longtail_instance Chore.cpp UndoHistory.cpp Instance.cpp InstanceChores.cpp Packing.cpp EffectSlot.cpp
    SavedState.cpp)
target_link_libraries(longtail_instance PUBLIC longtail_effect PRIVATE ZLIB::ZLIB)
