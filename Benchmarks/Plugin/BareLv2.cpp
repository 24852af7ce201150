#include "BareLv2.h"

#include "Core/SharedLibrary.h"
#include "Editor/Juce.h"

#include <lv2/atom/atom.h>
#include <lv2/buf-size/buf-size.h>
#include <lv2/options/options.h>
#include <lv2/state/state.h>
#include <lv2/urid/urid.h>

namespace longtail::test {
namespace {

enum Port : std::uint32_t { firstInput = 0, firstOutput = 2, eventsIn = 4, eventsOut = 5, freewheeling = 7 };

LV2_URID mapUri(LV2_URID_Map_Handle /*handle*/, const char* uri) {
    static std::map<std::string, LV2_URID> known;
    return known.emplace(uri, static_cast<LV2_URID>(known.size() + 1)).first->second;
}

const void* retrieve(LV2_State_Handle handle, std::uint32_t /*key*/, std::size_t* size, std::uint32_t* type,
                     std::uint32_t* /*flags*/) {
    const auto& text = *static_cast<std::string*>(handle);
    *size = text.size() + 1;
    *type = mapUri(nullptr, LV2_ATOM__String);
    return text.c_str();
}

} // namespace

struct BareLv2::State {
    LV2_URID_Map map{nullptr, mapUri};
    const LV2_Descriptor* plugin = nullptr;
    LV2_Handle handle = nullptr;
    LV2_Atom_Sequence input{{sizeof(LV2_Atom_Sequence_Body), mapUri(nullptr, LV2_ATOM__Sequence)}};
    std::array<LV2_Atom, 2048> output{};
    float on = 1;
};

BareLv2::BareLv2(const Bytes& state, std::size_t blockFrames) : state_(std::make_unique<State>()) {
    const auto longest = static_cast<std::int32_t>(blockFrames);
    std::array<LV2_Options_Option, 2> options{
        {{LV2_OPTIONS_INSTANCE, 0, mapUri(nullptr, LV2_BUF_SIZE__maxBlockLength), sizeof longest,
          mapUri(nullptr, LV2_ATOM__Int), &longest}}};
    const LV2_Feature map{LV2_URID__map, &state_->map};
    const LV2_Feature bounded{LV2_BUF_SIZE__boundedBlockLength, nullptr};
    const LV2_Feature configured{LV2_OPTIONS__options, options.data()};
    const std::array<const LV2_Feature*, 4> features{&map, &bounded, &configured};

    const SharedLibrary library(binaryFolder() / "Longtail.lv2" / "libLongtail.so");
    const LV2_Descriptor* plugin =
        library.function<const LV2_Descriptor*(std::uint32_t)>("lv2_descriptor")(0);
    state_->plugin = plugin;
    state_->handle = plugin->instantiate(plugin, 48'000, "", features.data());
    plugin->connect_port(state_->handle, eventsIn, &state_->input);
    plugin->connect_port(state_->handle, eventsOut, state_->output.data());
    plugin->connect_port(state_->handle, freewheeling, &state_->on);

    std::string text = juce::MemoryBlock(state.data(), state.size()).toBase64Encoding().toStdString();
    static_cast<const LV2_State_Interface*>(plugin->extension_data(LV2_STATE__interface))
        ->restore(state_->handle, retrieve, &text, 0, features.data());
}

BareLv2::~BareLv2() {
    state_->plugin->cleanup(state_->handle);
}

void BareLv2::process(Channels audio) {
    for (std::uint32_t channel = 0; channel < 2; ++channel)
        for (const Port first : {firstInput, firstOutput})
            state_->plugin->connect_port(state_->handle, first + channel, audio[channel].data());
    state_->output[0].size = sizeof state_->output - sizeof(LV2_Atom);
    state_->plugin->run(state_->handle, static_cast<std::uint32_t>(audio.frames()));
}

} // namespace longtail::test
