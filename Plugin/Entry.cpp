// Where each plugin format gets its processor.
#include "Plugin/Processor.h"

juce::AudioProcessor* JUCE_CALLTYPE createPluginFilter() {
    return new longtail::Processor;
}
