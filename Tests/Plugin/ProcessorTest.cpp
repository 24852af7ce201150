#include "Plugin/Processor.h"

#include "Instance/Playing.h"
#include "Support/RealTimeTrap.h"

using namespace longtail;
using namespace longtail::test;
using enum Setting;

namespace {

struct Tempo : juce::AudioPlayHead {
    double bpm = 120;

    juce::Optional<PositionInfo> getPosition() const override {
        PositionInfo position;
        position.setBpm(bpm);
        return position;
    }
};

struct Fixture {
    juce::ScopedJuceInitialiser_GUI juce;
    Scratch scratch;
    Tempo tempo;
    Processor processor;
    juce::MidiBuffer midi;
};

} // namespace

TEST_CASE_METHOD(Fixture, "every setting is a parameter that reaches its default and keeps a typed value") {
    REQUIRE(processor.getParameters().size() == settingCount);
    for (const SettingInfo& row : settingTable()) {
        INFO(row.id);
        Parameter& parameter = processor.parameter(row.setting);
        CHECK(parameter.paramID.toStdString() == row.id);
        for (const float value : {row.lowest, row.highest, row.neutral}) {
            parameter.setValue(parameter.getValueForText(toJuce(formatSetting(row.setting, value))));
            CHECK(processor.instance().get(row.setting) == value);
        }
        CHECK(parameter.getValue() == parameter.getDefaultValue());
    }
    processor.instance().set(mix, 12.345F);
    processor.parameter(mix).setValue(processor.parameter(mix).getValue());
    CHECK(processor.instance().get(mix) == 12.345F);
}

TEST_CASE_METHOD(Fixture, "buses go from mono to 64 channels") {
    using Set = juce::AudioChannelSet;
    const auto supports = [&](const Set& input, const Set& output) {
        return processor.checkBusesLayoutSupported({{input}, {output}});
    };
    for (const Set& set : {Set::mono(), Set::stereo(), Set::create5point1(), Set::create7point1point4(),
                           Set::ambisonic(3), Set::discreteChannels(64)}) {
        CHECK(supports(set, set));
        CHECK(supports(Set::mono(), set));
    }
    CHECK(!supports(Set::discreteChannels(65), Set::discreteChannels(65)));
    CHECK(!supports(Set::stereo(), Set::ambisonic(1)));
    CHECK(!supports(Set::disabled(), Set::stereo()));
}

TEST_CASE_METHOD(Fixture, "a synced pre-delay follows the host's tempo") {
    loadExactly(processor.instance(), {scratch.write("a.wav", bufferOf({{1}}))});
    processor.instance().set(predelaySync, parseSetting(predelaySync, "1/16"));
    tempo.bpm = 150;
    processor.setPlayHead(&tempo);
    processor.prepareToPlay(rateHz, 512);
    juce::AudioBuffer<float> audio(2, 6000);
    audio.clear();
    audio.setSample(0, 0, 1);
    processor.processBlock(audio, midi);
    CHECK(audio.getSample(0, 4800) == Approx(1));
    CHECK(processor.getTailLengthSeconds() == Approx(0.1));
    CHECK(processor.instance().preset().settings[Setting::tempo] == 150);
}

TEST_CASE_METHOD(Fixture, "a program is a factory preset") {
    processor.prepareToPlay(rateHz, 512);
    processor.setCurrentProgram(3);
    const double tailSeconds = processor.getTailLengthSeconds();
    processor.instance().finish();
    CHECK(processor.getTailLengthSeconds() == tailSeconds);
    CHECK(processor.getCurrentProgram() == 3);
    CHECK(processor.instance().preset() == factoryPresets()[3]);
}

TEST_CASE_METHOD(Fixture, "processBlock neither allocates nor locks while everything changes") {
    Instance& instance = processor.instance();
    const std::array files{scratch.write("a.wav", noiseBuffer(2, 20'000, 1)),
                           scratch.write("b.wav", noiseBuffer(4, 9000, 2))};
    loadExactly(instance, {files[0]});
    processor.setPlayHead(&tempo);
    processor.prepareToPlay(rateHz, 256);
    instance.takeLevels();

    Buffer audio(2, 1000);
    const std::array channels{audio[0].data(), audio[1].data()};
    const std::array lengths{256, 1, 0, 48, 441, 1000};
    const std::vector<float> draws = noise(600 * settingCount, 3);
    double loudestDb = -200;
    for (std::size_t block = 0; block < 600; ++block) {
        if (block % 50 == 20)
            instance.load({{files[block / 50 % 2]}});
        if (block % 150 == 40)
            instance.setLatencyFrames(block);
        if (block % 10 == 5)
            instance.finish();
        copy(noiseBuffer(2, 1000, block).view(), audio.view());
        juce::AudioBuffer<float> buffer(channels.data(), 2, lengths.at(block % lengths.size()));
        tempo.bpm = 100 + static_cast<double>(block);

        const std::string forbidden = forbiddenCallIn([&] {
            for (std::size_t index = block % 3; index < settingCount; index += 3)
                processor.parameter(settingTable()[index].setting)
                    .setValue(0.5F + draws[block * settingCount + index] / 2);
            if (block % 200 == 199)
                processor.reset();
            processor.processBlock(buffer, midi);
        });
        REQUIRE(forbidden == "nothing");
        loudestDb = std::max(loudestDb, levelDb(audio[0]));
    }
    CHECK(loudestDb > 10); // Wet signal came through.
}
