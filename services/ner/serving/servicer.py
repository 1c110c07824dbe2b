"""The entity service's calls."""

from collections.abc import Iterator

from google.protobuf.empty_pb2 import Empty
from grpc import ServicerContext as Call

from greyling_proto.v1 import ner_pb2 as pb
from greyling_proto.v1.common_pb2 import Chunk
from greyling_proto.v1.ner_pb2_grpc import NerServicer

from ...common.enums import word_of
from ...common.rpc import chunks, joined
from ..annotated import as_conll, as_json_lines
from . import (
    answering,
    files,
    linking,
    mentions,
    models,
    setups,
    sittings,
    study,
    tagging,
    training,
)
from .resources import Resources


class Ner(NerServicer):
    def __init__(self, ner: Resources) -> None:
        self._ner = ner
        self._database = ner.database

    def ReadTaggings(self, request: pb.ReadTaggingsRequest, context: Call) -> Iterator[Chunk]:
        with self._database.read() as tx:
            return chunks(pb.Taggings(items=mentions.read(tx, list(request.document_ids)).values()))

    def ReadMentions(self, request: pb.ReadMentionsRequest, context: Call) -> Iterator[Chunk]:
        return chunks(tagging.read_mentions(self._ner, request.document_id, opened=request.opened))

    def ListQuestions(self, request: pb.ListQuestionsRequest, context: Call) -> pb.Questions:
        return sittings.listed(self._ner, request)

    def AnswerQuestion(self, request: pb.AnswerQuestionRequest, context: Call) -> pb.Answer:
        return answering.answer_question(self._ner, request)

    def CorrectSentence(self, request: pb.CorrectSentenceRequest, context: Call) -> pb.Answer:
        return answering.correct_sentence(self._ner, request)

    def UndoAnswer(self, request: pb.UndoAnswerRequest, context: Call) -> Empty:
        answering.undo(self._ner, request)
        return Empty()

    def ListAnswers(self, request: pb.PageRequest, context: Call) -> pb.Answers:
        with self._database.read() as tx:
            return answering.listed(tx, request)

    def FindEntities(self, request: pb.FindEntitiesRequest, context: Call) -> pb.Entities:
        setup = setups.get(self._ner, request.collection_id)
        return pb.Entities(items=linking.find(setup, request.name))

    def SetLink(self, request: pb.SetLinkRequest, context: Call) -> Empty:
        linking.set_link(self._ner, request)
        return Empty()

    def SetPoint(self, request: pb.SetPointRequest, context: Call) -> Empty:
        linking.set_point(self._ner, request)
        return Empty()

    def ListUnlocatedSites(self, request: pb.PageRequest, context: Call) -> pb.UnlocatedSites:
        with self._database.read() as tx:
            return linking.unlocated(tx, request)

    def GetSetup(self, request: pb.CollectionRequest, context: Call) -> pb.Setup:
        return setups.follow_ingest(self._ner, request.collection_id).message()

    def UpdateSetup(self, request: pb.UpdateSetupRequest, context: Call) -> pb.Setup:
        return setups.update(self._ner, request).message()

    def AddFile(self, request_iterator: Iterator[Chunk], context: Call) -> pb.File:
        return files.add(self._ner, joined(request_iterator, pb.AddFileRequest))

    def ListFiles(self, request: pb.ListFilesRequest, context: Call) -> pb.Files:
        with self._database.read() as tx:
            return files.listed(tx, request.collection_id, word_of(pb.FileKind, request.kind))

    def DeleteFile(self, request: pb.DeleteFileRequest, context: Call) -> Empty:
        files.delete(self._ner, request.file_id, word_of(pb.FileKind, request.kind))
        return Empty()

    def ExportAnnotations(
        self, request: pb.ExportAnnotationsRequest, context: Call
    ) -> Iterator[Chunk]:
        groups = training.taught(self._ner, setups.get(self._ner, request.collection_id), "")
        write = as_conll if request.conll else as_json_lines
        return chunks(pb.Export(content=write(one for group in groups for one in group.lessons)))

    def ListModels(self, request: pb.ModelsRequest, context: Call) -> pb.Models:
        with self._database.read() as tx:
            return models.listed(
                tx, request.collection_id, word_of(pb.Condition, request.condition)
            )

    def Retrain(self, request: pb.ModelsRequest, context: Call) -> Empty:
        setup = setups.get(self._ner, request.collection_id)
        training.request(self._ner, setup, word_of(pb.Condition, request.condition))
        return Empty()

    def SetLiveModel(self, request: pb.SetLiveModelRequest, context: Call) -> Empty:
        setup = setups.get(self._ner, request.collection_id)
        with self._database.write() as tx:
            models.make_live(tx, setup, word_of(pb.Condition, request.condition), request.version)
        return Empty()

    def ListParticipants(self, request: pb.CollectionRequest, context: Call) -> pb.Participants:
        with self._database.read() as tx:
            return study.listed(tx, request.collection_id)

    def AssignCondition(self, request: pb.AssignConditionRequest, context: Call) -> Empty:
        setups.get(self._ner, request.collection_id).require_entities()
        condition = word_of(pb.Condition, request.condition)
        with self._database.write() as tx:
            study.assign(tx, request.collection_id, request.user_id, condition)
        return Empty()
