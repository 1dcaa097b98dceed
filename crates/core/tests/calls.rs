//! What every long call promises: kinds of error, progress, cancelling and saving.

use std::fs;

use bmn_core::*;

fn small_census() -> CensusOptions {
    CensusOptions::new().deck("12,2,2,0,0".parse::<Deck>().unwrap())
}

#[test]
fn every_long_call_can_be_cancelled() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("claims");
    fs::write(&file, "J--/-J-: endless\n").unwrap();
    let pack = [Work::new().census(&small_census()).unwrap().pack.unwrap()];
    let mut deals = Deals::default();
    deals.push_text("J/-").unwrap();

    let monitor = Monitor::default();
    monitor.cancel();
    let (work, checks) = (Work::new().monitor(monitor), VerifyOptions::new(Reading::new()));
    for error in [
        work.hunt(&HuntOptions::new()).unwrap_err(),
        work.census(&CensusOptions::new().deck(Deck::STANDARD)).unwrap_err(),
        work.stats(&StatsOptions::new().games(u64::MAX)).unwrap_err(),
        work.loops(&LoopsOptions::new()).unwrap_err(),
        work.forecast(&ForecastOptions::new()).unwrap_err(),
        work.atlas(&[], Some(9)).unwrap().next().unwrap().unwrap_err(),
        work.play_many(&deals, Rules::Standard).unwrap_err(),
        work.report(&pack, &ReportOptions::new()).unwrap_err(),
        work.verify(&pack, &checks).unwrap_err(),
        work.verify(&[Source::Path(file)], &checks).unwrap_err(),
    ] {
        assert_eq!(error.kind(), ErrorKind::Cancelled, "{error}");
    }
}

#[test]
fn a_search_shows_its_progress_and_resumes_from_its_directory() {
    let (folder, monitor) = (tempfile::tempdir().unwrap(), Monitor::default());
    let work = Work::new().dir(folder.path().to_owned()).monitor(monitor.clone());
    work.hunt(&HuntOptions::new().seed(1).games(5000)).unwrap();
    let resumed = work.hunt(&HuntOptions::new().games(20_000)).unwrap().answer;
    let alone = Work::new().hunt(&HuntOptions::new().seed(1).games(20_000)).unwrap().answer;
    assert_eq!(resumed.best, alone.best);
    let Progress { done, total, longest, .. } = monitor.progress();
    assert_eq!((done, total, longest), (20_000, Some(20_000), Some(resumed.best[0].length.tricks)));
}

#[test]
fn errors_have_kinds() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("manifest.json"), "{").unwrap();
    let damaged = Work::new().dir(folder.path().to_owned()).census(&small_census());
    assert_eq!(damaged.unwrap_err().kind(), ErrorKind::Damaged);
    let absent = Reading::new().file(&folder.path().join("absent")).err().unwrap();
    assert_eq!(absent.kind(), ErrorKind::Io(std::io::ErrorKind::NotFound));
    assert_eq!(family(&read_deal("J--/-J-").unwrap(), 2).unwrap_err().kind(), ErrorKind::OverCap);
    assert_eq!(read_deal("J/Z").unwrap_err().kind(), ErrorKind::BadInput);
    let no_threads = Work::new().threads(0).census(&small_census());
    assert_eq!(no_threads.unwrap_err().kind(), ErrorKind::BadInput);
}
