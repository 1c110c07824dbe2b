import pytest

from benchmarks.reading_scores import read, same_words, samples, snippets_right, word_recall


@pytest.mark.parametrize(("folder", "share"), [("word", 1), ("html", 0.94)])
def test_real_files_have_their_snippets_and_not_their_clutter(corpus, folder, share):
    files = samples(corpus / "files" / folder)
    right = [one for path, truth in files for one in snippets_right(read(path), truth)]
    assert sum(right) >= share * len(right) > 0


def test_real_pdfs_have_their_pages_language_title_and_own_doi(corpus):
    for path, truth in samples(corpus / "files" / "pdf"):
        document = read(path)
        metadata = document.metadata
        assert (document.pages, metadata.language) == (truth["pages"], truth["language"]), path
        assert not truth["title"] or same_words(metadata.title, truth["title"]), path
        assert metadata.doi == (truth["doi"] if truth["doi_printed_on_pages"] else ""), path


@pytest.mark.parametrize("name", ["skew.pdf", "eurotext.tif", "phototest-rotated-180.png"])
def test_real_scans_are_read_nearly_word_for_word(corpus, name):
    path = corpus / "files" / "scan" / name
    reference = path.with_name(dict(samples(path.parent))[path]["text_file"]).read_text("utf-8")
    assert word_recall(read(path).text, reference) >= 0.93


def test_arabic_ligatures_keep_the_order_of_their_letters(corpus):
    assert "تحسين الإنتاجية وحل المشكلات" in read(corpus / "files/pdf/ar_right_to_left.pdf").text
