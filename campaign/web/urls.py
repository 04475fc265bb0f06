from django.shortcuts import render
from django.urls import path

urlpatterns = [
    path("", render, {"template_name": "base.html"}, name="home"),
]
